import type { Db } from './database.ts';
import { getPreference, setPreference } from './preferences.ts';

const KEEP_DAYS = 'notices.keepDays';

export function keepDays(db: Db): number {
  return getPreference<number>(db, KEEP_DAYS) ?? 400;
}

/** Keeping more than before makes the next import read every file again, for the notices that were too old. */
export function setKeepDays(db: Db, days: number): void {
  db.transaction(() => {
    if (days > keepDays(db)) db.sql('DELETE FROM transcripts').run();
    setPreference(db, KEEP_DAYS, days);
  });
}

/** Deletes up to `limit` notices from before a time, and returns how many. */
export function pruneNotices(db: Db, before: number, limit: number): number {
  db.sql('DELETE FROM hook_successes WHERE at < ?').run(before);
  return db.sql('DELETE FROM notices WHERE id IN (SELECT id FROM notices WHERE at < ? LIMIT ?)').run(before, limit)
    .changes;
}

/** Removes every stored call and all hook output from the notices, and returns how many had some. */
export function eraseNoticeText(db: Db): number {
  db.sql("UPDATE hook_successes SET detail = ''").run();
  return db.sql("UPDATE notices SET input = NULL, detail = '' WHERE input IS NOT NULL OR detail != ''").run().changes;
}

/** Deleted text stays in free pages and in the log until both are rewritten. */
export function scrubDatabase(db: Db): void {
  db.sql('VACUUM').run();
  db.sql('PRAGMA wal_checkpoint(TRUNCATE)').get();
}
