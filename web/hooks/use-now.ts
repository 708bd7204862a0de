import { useSyncExternalStore } from 'react';
import { SECOND } from '../../shared/time.ts';

const listeners = new Set<() => void>();
let ticks = 0;

setInterval(() => {
  ticks += 1;
  for (const listener of listeners) listener();
}, 10 * SECOND);

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** The present time. The component is drawn again every few seconds, by one clock for the whole page. */
export function useNow(): number {
  useSyncExternalStore(subscribe, () => ticks);
  return Date.now();
}

/** When the last `length` ms began. It moves in steps, so that a query for that period is not new at every drawing. */
export function useStartOf(length: number): number {
  const step = length / 120;
  return Math.floor(useNow() / step) * step - length;
}
