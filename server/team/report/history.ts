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

/** The parts of a `union` that lie between `from` and `to`. */
function between(intervals: Interval[], from: number, to: number): Interval[] {
  let [first, end] = [0, intervals.length];
  while (first < end) {
    const middle = (first + end) >> 1;
    if ((intervals[middle] as Interval)[1] <= from) first = middle + 1;
    else end = middle;
  }
  const parts: Interval[] = [];
  for (let next = intervals[first]; next && next[0] < to; next = intervals[++first]) {
    parts.push([Math.max(next[0], from), Math.min(next[1], to)]);
  }
  return parts;
}

/** How much of the time from `from` to `to` a `union` covers. */
export function covered(intervals: Interval[], from: number, to: number): number {
  return between(intervals, from, to).reduce((total, [start, end]) => total + end - start, 0);
}

/** A `union` with these spans added. Guards share most of their time, so most spans add nothing. */
export function widen(intervals: Interval[], spans: Span[]): Interval[] {
  const news = spans.filter(({ from, to }) => covered(intervals, from, to) < to - from);
  return news.length === 0 ? intervals : union([...intervals, ...intervalsOf(news)]);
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
    wasWatched(span) ? between(watched, span.from, span.to).map(([from, to]) => ({ ...span, from, to })) : span,
  );
}

/** Gives the spans of any guard in a report, cut to the time since `from`. */
export function timelinesOf(report: Report | undefined, from: number): (guardId: string) => Span[] {
  const stored = new Map(report?.projects.flatMap(({ guards }) => guards.map(({ id, spans }) => [id, spans] as const)));
  return (guardId) =>
    splitSpans(
      (stored.get(guardId) ?? [])
        .filter(({ to }) => to > from)
        .map((span) => ({ ...span, from: Math.max(span.from, from) })),
      report?.watched ?? [],
    );
}
