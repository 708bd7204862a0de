import { setImmediate } from 'node:timers/promises';

const SLICE_MS = 8;

let sliceEnds = 0;

/** Await this between steps of long work: it lets the event loop run whenever the work has had its slice of time. */
export async function pace(): Promise<void> {
  if (performance.now() < sliceEnds) return;
  await setImmediate();
  sliceEnds = performance.now() + SLICE_MS;
}
