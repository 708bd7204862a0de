import type { FailureRun, NoticeFacts } from '../../shared/notice.ts';
import { DAY, HOUR, IN_USE_FOR, MINUTE } from '../../shared/time.ts';
import type { Db } from './database.ts';
import { FAILED_OPEN, NOTICE_COLUMNS, type NoticeRow, toNotice } from './notice-rows.ts';
import { getPreference, setPreference } from './preferences.ts';

const FIRST_IMPORT = 'notices.firstImportAt';

/** A failure this close to the first import is still going on, not history. */
const STILL_FRESH = 10 * MINUTE;

/** A notice dated further ahead than this comes from a wrong clock, and nothing could ever follow it. */
const CLOCK_SLACK = HOUR;

export function noteFirstImport(db: Db, now: number): void {
  if (getPreference(db, FIRST_IMPORT) === undefined) setPreference(db, FIRST_IMPORT, now);
}

/** What transcripts say of a guard since its files last changed. A few index look-ups. */
export function noticeFacts(db: Db, guardId: string, now: number, filesChangedAt = 0): NoticeFacts {
  return {
    run: failureRun(db, guardId, now, filesChangedAt),
    doubts: db
      .sql<NoticeFacts['doubts'][number]>(
        "SELECT remark, at, detail FROM hook_successes WHERE guard_id = ? AND remark != 'clean' AND at BETWEEN ? AND ?",
      )
      .all(guardId, Math.max(filesChangedAt, now - IN_USE_FOR), now + CLOCK_SLACK),
  };
}

function failureRun(db: Db, guardId: string, now: number, filesChangedAt: number): FailureRun | null {
  const failures = `FROM notices WHERE guard_id = :guardId AND ${FAILED_OPEN} AND at BETWEEN :from AND :to`;
  const span = (from: number): object => ({ guardId, from, to: now + CLOCK_SLACK });
  const edge = (end: 'MIN' | 'MAX', from: number): number | null =>
    db.sql(`SELECT ${end}(at) ${failures}`).pluck().get(span(from)) as number | null;

  const lastAt = edge('MAX', filesChangedAt);
  if (lastAt === null) return null;
  const since = Math.max(filesChangedAt, lastWorkedAt(db, guardId, now + CLOCK_SLACK));
  if (lastAt < since) return null;

  let firstAt = lastAt;
  for (let previous = Infinity; firstAt < previous; ) {
    previous = firstAt;
    firstAt = edge('MIN', Math.max(since, firstAt - DAY)) ?? firstAt;
  }
  const count = db.sql(`SELECT COUNT(*) ${failures}`).pluck().get(span(firstAt)) as number;
  const latest = toNotice(db.sql(`SELECT ${NOTICE_COLUMNS} ${failures}`).get(span(lastAt)) as NoticeRow);
  return {
    firstAt,
    count,
    latest,
    oneOff: count === 1 && latest.kind === 'timeout',
    recent: now - lastAt < DAY,
    beforeInstall: lastAt < (getPreference<number>(db, FIRST_IMPORT) ?? 0) - STILL_FRESH,
  };
}

function lastWorkedAt(db: Db, guardId: string, to: number): number {
  return db
    .sql(
      `SELECT MAX(
        IFNULL((SELECT MAX(at) FROM notices WHERE guard_id = :guardId AND kind = 'denied' AND at <= :to), 0),
        IFNULL((SELECT MAX(at) FROM hook_successes WHERE guard_id = :guardId AND remark = 'clean' AND at <= :to), 0))`,
    )
    .pluck()
    .get({ guardId, to }) as number;
}
