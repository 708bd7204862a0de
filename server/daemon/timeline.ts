import { compareStates, isBroken } from '../../shared/states.ts';
import type { Span, Timeline } from '../../shared/status.ts';
import type { Monitor } from '../guards/monitor.ts';
import type { Db } from '../store/database.ts';
import { readMarkers, readSpansWithOutages } from '../store/history.ts';
import { noticeMarkers } from '../store/notices.ts';
import { enclose, membersOf, type Pieces } from './json.ts';

/** A period, and into how many parts it is drawn. */
export interface Scale {
  from: number;
  to: number;
  slots: number;
}

/** A `Timeline` for each id, as JSON. A family's is that of its worst copy, with the outages of them all. */
export function readTimelines(monitor: Monitor, ids: string[], scale: Scale): Pieces {
  const guards = monitor.projects().flatMap(({ assessment }) => assessment.guards);
  const copiesOf = (id: string): string[] => {
    const copies = monitor.find(id) ? [] : guards.filter(({ family }) => family === id);
    return copies.length > 0 ? copies.sort((a, b) => compareStates(a.state, b.state)).map((copy) => copy.id) : [id];
  };
  const timelines = [...new Set(ids)].map((id) => membersOf({ [id]: readTimeline(monitor.db, copiesOf(id), scale) }));
  return enclose('{', timelines, '}');
}

function readTimeline(db: Db, copies: string[], { from, to, slots }: Scale): Timeline {
  const [worst = ''] = copies;
  const spans = readSpansWithOutages(db, copies, { from, to }, (to - from) / slots);
  const markers = [...readMarkers(db, worst, from, to), ...noticeMarkers(db, worst, from, to)];
  return { spans: mergeSpans(spans, slots), markers: markers.sort((a, b) => a.at - b.at) };
}

/**
 * Leaves at most about twice `slots` spans. Short neighbours become one with the worst of their states, and unless that
 * is a broken one it is only as long as the time that was really watched, so that no gap turns green.
 */
export function mergeSpans(spans: Span[], slots: number): Span[] {
  const [first, last] = [spans[0], spans.at(-1)];
  if (!first || !last) return [];
  const slot = spans.length > slots ? (last.to - first.from) / slots : 0;
  const groups: { worst: Span; from: number; to: number; watched: number }[] = [];
  for (const span of spans) {
    const group = groups.at(-1);
    if (group && span.to - group.from <= slot) {
      if (isWorse(span, group.worst)) group.worst = span;
      group.to = span.to;
      group.watched += span.to - span.from;
    } else groups.push({ worst: span, from: span.from, to: span.to, watched: span.to - span.from });
  }
  const merged: Span[] = [];
  for (const { worst, from, to, watched } of groups) {
    const { state, failMode, origin } = worst;
    const span = { from, to: isBroken(state) ? to : from + watched, state, failMode, origin };
    const before = merged.at(-1);
    if (before && continues(before, span)) before.to = span.to;
    else merged.push(span);
  }
  return merged;
}

function isWorse(a: Span, b: Span): boolean {
  return compareStates(a.state, b.state) < 0;
}

function continues(a: Span, b: Span): boolean {
  return a.to === b.from && a.state === b.state && a.failMode === b.failMode && a.origin === b.origin;
}
