import { compareStates, isBroken } from '../../shared/states.ts';
import type { Span, Timeline } from '../../shared/status.ts';
import type { Db } from '../store/database.ts';
import { readMarkers, readSpans } from '../store/history.ts';
import { noticeMarkers } from '../store/notices.ts';
import { enclose, membersOf, type Pieces } from './json.ts';

/** A period, and into how many parts it is drawn. */
export interface Scale {
  from: number;
  to: number;
  slots: number;
}

/** Each guard's `Timeline` by its id, as JSON. */
export function readTimelines(db: Db, ids: string[], scale: Scale): Pieces {
  return enclose(
    '{',
    [...new Set(ids)].map((id) => membersOf({ [id]: readTimeline(db, id, scale) })),
    '}',
  );
}

function readTimeline(db: Db, guardId: string, { from, to, slots }: Scale): Timeline {
  const markers = [...readMarkers(db, guardId, from, to), ...noticeMarkers(db, guardId, from, to)];
  return { spans: mergeSpans(readSpans(db, guardId, from, to), slots), markers: markers.sort((a, b) => a.at - b.at) };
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
