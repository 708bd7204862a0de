import { DAY, HOUR, MINUTE } from '../../../shared/time.ts';

export interface Period {
  from: number;
  to: number;
}

export const RANGES = [
  { value: '1h', label: '1 h', length: HOUR },
  { value: '24h', label: '24 h', length: DAY },
  { value: '7d', label: '7 d', length: 7 * DAY },
  { value: '30d', label: '30 d', length: 30 * DAY },
  { value: '90d', label: '90 d', length: 90 * DAY },
] as const;

export type Range = (typeof RANGES)[number];

/** The shortest range that shows the history there is, or nearly all of it. */
export function fittingRange(historyLength: number): Range {
  return RANGES.find(({ length }) => historyLength <= length * 1.1) ?? RANGES[4];
}

/** Round local times inside a period, about four of them. */
export function ticksOf({ from, to }: Period): number[] {
  const length = to - from;
  const step = [15 * MINUTE, 6 * HOUR, 2 * DAY, 7 * DAY].find((each) => length / each <= 5) ?? 21 * DAY;
  const tick = new Date(to);
  tick.setHours(24, 0, 0, 0);
  const ticks: number[] = [];
  while (tick.getTime() > from) {
    if (tick.getTime() < to) ticks.unshift(tick.getTime());
    // Counted on the wall clock, so that a tick stays at midnight across a change to summer time.
    if (step >= DAY) tick.setDate(tick.getDate() - step / DAY);
    else tick.setTime(tick.getTime() - step);
  }
  return ticks;
}

/** Where a time lies in a period, from 0 to 100. */
export function percentOf(at: number, { from, to }: Period): number {
  return Math.min(100, Math.max(0, ((at - from) / (to - from)) * 100));
}
