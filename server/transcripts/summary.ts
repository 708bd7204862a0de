import { EFFECT_OF, NOTICE_EFFECTS, type NoticeFilter, type NoticeSummary } from '../../shared/notice.ts';
import { DAY, HOUR, MINUTE } from '../../shared/time.ts';
import type { Db } from '../store/database.ts';
import { countBySlot, countGroups, type GroupCount, noticeById } from '../store/notice-queries.ts';

const MOST_GROUPS = 200;
const MOST_BUCKETS = 96;
const BUCKET_WIDTHS = [MINUTE, 5 * MINUTE, 15 * MINUTE, HOUR, 3 * HOUR, 12 * HOUR, DAY, 7 * DAY];

/** Notices by hook and cause, the worst effect and the most recent first, and their numbers over time. */
export function summarize(db: Db, filter: NoticeFilter, now: number): NoticeSummary {
  const rank = ({ kind }: GroupCount): number => NOTICE_EFFECTS.indexOf(EFFECT_OF[kind]);
  const groups = countGroups(db, filter).sort((a, b) => rank(a) - rank(b) || b.lastAt - a.lastAt);
  const totals = noCounts();
  for (const { kind, count } of groups) totals[EFFECT_OF[kind]] += count;
  const from = filter.from ?? groups.reduce((first, { firstAt }) => Math.min(first, firstAt), now - HOUR);
  return {
    groups: groups
      .slice(0, MOST_GROUPS)
      .map(({ causeId, count, firstAt, latestId }) => ({ causeId, count, firstAt, latest: noticeById(db, latestId) })),
    groupCount: groups.length,
    totals,
    ...overTime(db, filter, from, Math.min(filter.to ?? now, now)),
  };
}

function noCounts(): NoticeSummary['totals'] {
  return { 'failed-open': 0, 'failed-closed': 0, denied: 0 };
}

function overTime(db: Db, filter: NoticeFilter, from: number, to: number): Pick<NoticeSummary, 'bucketMs' | 'buckets'> {
  const least = (to - from) / MOST_BUCKETS;
  const bucketMs = BUCKET_WIDTHS.find((width) => width >= least) ?? Math.ceil(least / DAY) * DAY;
  // Bars begin on the local clock's hours and days.
  const midnight = new Date(to).setHours(0, 0, 0, 0);
  const start = midnight + Math.floor((from - midnight) / bucketMs) * bucketMs;
  const length = Math.max(0, Math.floor((to - start) / bucketMs) + 1);
  const buckets = Array.from({ length }, (_, slot) => ({ from: start + slot * bucketMs, counts: noCounts() }));
  for (const { slot, kind, count } of countBySlot(db, filter, start, bucketMs)) {
    const bucket = buckets[Math.min(slot, length - 1)];
    if (bucket) bucket.counts[EFFECT_OF[kind]] += count;
  }
  return { bucketMs, buckets };
}
