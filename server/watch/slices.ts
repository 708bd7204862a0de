import { setImmediate as nextTurn } from 'node:timers/promises';

const SLICE_MS = 10;

/** Visits items until `visit` returns true, giving the event loop a turn every few ms. Resolves with the time it took. */
export async function visitInSlices<Item>(items: Iterable<Item>, visit: (item: Item) => unknown): Promise<number> {
  let spent = 0;
  let start = performance.now();
  for (const item of items) {
    if (visit(item) === true) break;
    if (performance.now() - start < SLICE_MS) continue;
    spent += performance.now() - start;
    await nextTurn();
    start = performance.now();
  }
  return spent + performance.now() - start;
}
