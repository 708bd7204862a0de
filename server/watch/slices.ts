import { setImmediate as nextTurn } from 'node:timers/promises';

export const SLICE_MS = 10;
const VISITED_AT_ONCE = 20;

/**
 * Visits items until `visit` returns true. After the first few, the event loop gets a turn every few ms. Resolves with
 * the time that it took.
 */
export async function visitInSlices<Item>(items: Iterable<Item>, visit: (item: Item) => unknown): Promise<number> {
  let visited = 0;
  let spent = 0;
  let start = performance.now();
  for (const item of items) {
    if (visit(item) === true) break;
    if (++visited <= VISITED_AT_ONCE || performance.now() - start < SLICE_MS) continue;
    spent += performance.now() - start;
    await nextTurn();
    start = performance.now();
  }
  return spent + performance.now() - start;
}
