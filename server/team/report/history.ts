import type { Span } from '../../../shared/status.ts';
import { MINUTE } from '../../../shared/time.ts';
import type { Report } from './format.ts';

// A laptop sleeps every night, which cuts each guard's history into hundreds of equal spans. A report says once when
// the machine was watched, and joins each guard's spans across those gaps. Reading cuts them apart again.

export type Interval = [from: number, to: number];

/** After a start or a wake-up, guards are assessed one after another within this time. */
const STAGGER = MINUTE;

/** The same time, as sorted intervals that do not touch. */
export function union(intervals: Interval[]): Interval[] {
  const merged: Interval[] = [];
  for (const [from, to] of intervals.toSorted((a, b) => a[0] - b[0])) {
    const last = merged.at(-1);
    if (last && from <= last[1]) last[1] = Math.max(last[1], to);
    else if (to > from) merged.push([from, to]);
  }
  return merged;
}

/** How much of the time from `from` to `to` the intervals cover. They must not overlap. */
export function covered(intervals: Interval[], from: number, to: number): number {
  let total = 0;
  for (const interval of intervals) total += Math.max(0, Math.min(interval[1], to) - Math.max(interval[0], from));
  return total;
}

export function intervalsOf(spans: Span[]): Interval[] {
  return spans.map(({ from, to }) => [from, to]);
}

/** What transcripts tell of the past is known although nobody was watching. */
export function wasWatched(span: Span): boolean {
  return span.origin !== 'transcripts';
}

export function joinSpans(spans: Span[], watched: Interval[]): Span[] {
  const joined: Span[] = [];
  for (const { from, to, state, failMode, origin } of spans) {
    const last = joined.at(-1);
    const alike = last?.state === state && last.failMode === failMode && last.origin === origin && wasWatched(last);
    if (alike && covered(watched, last.to, from) <= STAGGER) last.to = to;
    else joined.push({ from, to, state, failMode, origin });
  }
  return joined;
}

export function splitSpans(spans: Span[], watched: Interval[]): Span[] {
  return spans.flatMap((span) =>
    wasWatched(span)
      ? watched
          .filter(([from, to]) => from < span.to && to > span.from)
          .map(([from, to]) => ({ ...span, from: Math.max(from, span.from), to: Math.min(to, span.to) }))
      : span,
  );
}

/** Gives the spans of any guard in a report, cut to the time since `from`. */
export function timelinesOf(report: Report | undefined, from: number): (guardId: string) => Span[] {
  const stored = new Map(report?.projects.flatMap(({ guards }) => guards.map(({ id, spans }) => [id, spans] as const)));
  const watched = report?.watched.filter(([, to]) => to > from) ?? [];
  return (guardId) =>
    splitSpans(stored.get(guardId) ?? [], watched)
      .filter((span) => span.to > from)
      .map((span) => ({ ...span, from: Math.max(span.from, from) }));
}
