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

/**
 * Removes the call and the hook output from up to `limit` notices after an id. They are deleted and stored again,
 * because only a page that is freed is overwritten whole. `lastId` is undefined when none is left.
 */
export function eraseNoticeText(db: Db, afterId: number, limit: number): { erased: number; lastId?: number } {
  return db.transaction(() => {
    const rows = db
      .sql<{ id: number; input: string | null; detail: string }>(
        'DELETE FROM notices WHERE id IN (SELECT id FROM notices WHERE id > ? ORDER BY id LIMIT ?) RETURNING *',
      )
      .all(afterId, limit)
      .sort((a, b) => a.id - b.id);
    for (const row of rows) {
      const values = Object.values({ ...row, input: null, detail: '' });
      db.sql(`INSERT INTO notices VALUES (${values.map(() => '?')})`).run(values);
    }
    return { erased: rows.filter(({ input, detail }) => input || detail).length, lastId: rows.at(-1)?.id };
  });
}

/** Hook output is also kept with recorded successes, and quoted in the findings of incidents. */
export function eraseQuotedOutput(db: Db): void {
  db.sql("UPDATE hook_successes SET detail = ''").run();
  db.sql(
    `UPDATE incident_members SET body = json_set(body, '$.finding.cause', '', '$.finding.message', body ->> '$.finding.consequence')
     WHERE body ->> '$.finding.rule' LIKE '%-notice'`,
  ).run();
}

/** The log holds pages as they were before. */
export function emptyLog(db: Db): void {
  db.sql('PRAGMA wal_checkpoint(TRUNCATE)').get();
}

/** Leaves no fragment of deleted text in the unused part of a page. It holds up every writer while it runs. */
export function rewriteDatabase(db: Db): void {
  db.sql('VACUUM').run();
  emptyLog(db);
}
