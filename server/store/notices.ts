import { EFFECT_LABELS, EFFECT_OF, type NoticeKind, type UncheckedCalls } from '../../shared/notice.ts';
import type { Marker } from '../../shared/status.ts';
import { DAY, HOUR, SECOND } from '../../shared/time.ts';
import type { Db } from './database.ts';
import { noticeById } from './notice-queries.ts';
import { UNCHECKED } from './notice-rows.ts';

const MARKERS_PER_TIMELINE = 60;

// An incident opens a moment after the notice that caused it was read, and a notice is written only when its call ends.
const CALLS = `SELECT id, at, replay, permission_mode, MAX(CASE replay WHEN 'stopped' THEN 2 WHEN 'passed' THEN 0 ELSE 1 END) AS concern FROM notices
  WHERE guard_id IN (SELECT value FROM json_each(:guards)) AND ${UNCHECKED}
    AND at BETWEEN :from - ${HOUR} AND :to AND (at >= :from OR stored_at BETWEEN :from - ${5 * SECOND} AND :from)
  GROUP BY session_id, tool_use_id`;

/** How many calls ran although one of these guards had failed on them. A lower bound: some leave no trace. */
export function countUncheckedCalls(db: Db, guardIds: string[], from: number, to: number): number {
  const span = { guards: JSON.stringify(guardIds), from, to };
  return db.sql(`SELECT COUNT(*) FROM (${CALLS})`).pluck().get(span) as number;
}

/** The same for one day and many guards, where going by time is far quicker than going by guard. */
export function countUncheckedOnDay(db: Db, guardIds: string[], day: number): number {
  return db
    .sql(
      `SELECT COUNT(*) FROM (SELECT DISTINCT session_id, tool_use_id FROM notices INDEXED BY notices_by_time
       WHERE at >= :day AND at < :day + ${DAY} AND ${UNCHECKED} AND guard_id IN (SELECT value FROM json_each(:guards)))`,
    )
    .pluck()
    .get({ guards: JSON.stringify(guardIds), day }) as number;
}

export function listUncheckedCalls(
  db: Db,
  guardIds: string[],
  from: number,
  to: number,
  limit: number,
): UncheckedCalls {
  const span = { guards: JSON.stringify(guardIds), from, to };
  const counts = db
    .sql(
      `SELECT COUNT(*) AS total, TOTAL(replay = 'stopped') AS stopped, TOTAL(replay IS NULL) AS notReplayed,
        TOTAL(permission_mode = 'bypassPermissions') AS bypassed FROM (${CALLS})`,
    )
    .get(span) as Omit<UncheckedCalls, 'notices'>;
  const ids = db.sql<number>(`SELECT id FROM (${CALLS}) ORDER BY concern DESC, at DESC LIMIT :limit`).pluck();
  return { ...counts, notices: ids.all({ ...span, limit }).map((id) => noticeById(db, id)) };
}

/** A guard's failures, with neighbours merged so that a timeline can draw them all. Denials are its normal work. */
export function noticeMarkers(db: Db, guardId: string, from: number, to: number): Marker[] {
  const width = Math.max(1, Math.ceil((to - from) / MARKERS_PER_TIMELINE));
  return db
    .sql<{ at: number; kind: NoticeKind; count: number }>(
      `SELECT MIN(at) AS at, kind, COUNT(*) AS count FROM notices
      WHERE guard_id = ? AND kind IN ('error', 'timeout', 'failed-blocked', 'timeout-blocked') AND at BETWEEN ? AND ?
      GROUP BY CAST(at / ? AS INTEGER), kind LIKE '%-blocked' ORDER BY 1`,
    )
    .all(guardId, from, to, width)
    .map(({ at, kind, count }) => ({
      at,
      kind: 'notice',
      label: `${EFFECT_LABELS[EFFECT_OF[kind]]}${count > 1 ? ` (${count} times)` : ''}`,
    }));
}
