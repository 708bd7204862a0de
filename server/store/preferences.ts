import type { Db } from './database.ts';

/** guardwatch's own settings and small facts, as JSON by key. */
export function getPreference<Value>(db: Db, key: string): Value | undefined {
  const row = db.sql<{ value: string }>('SELECT value FROM preferences WHERE key = ?').get(key);
  return row && JSON.parse(row.value);
}

export function setPreference(db: Db, key: string, value: unknown): void {
  db.sql('INSERT OR REPLACE INTO preferences (key, value) VALUES (?, ?)').run(key, JSON.stringify(value));
}

export function removePreference(db: Db, key: string): void {
  db.sql('DELETE FROM preferences WHERE key = ?').run(key);
}
