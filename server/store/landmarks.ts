import type { Db } from './database.ts';

/** A folder that is no longer at `from`. */
export interface StoredMove {
  from: string;
  identity: string;
  to: string | null;
  probable: boolean;
  at: number;
}

/** Each known folder's identity, by path. */
export function readLandmarks(db: Db): Map<string, string> {
  return new Map(db.sql<[string, string]>('SELECT path, identity FROM landmarks').raw().all());
}

export function saveLandmark(db: Db, path: string, identity: string): void {
  db.sql('INSERT OR REPLACE INTO landmarks VALUES (?, ?)').run(path, identity);
}

export function removeLandmark(db: Db, path: string): void {
  db.sql('DELETE FROM landmarks WHERE path = ?').run(path);
}

export function readMoves(db: Db): StoredMove[] {
  return db
    .sql<Omit<StoredMove, 'probable'> & { probable: number }>(
      'SELECT path AS "from", identity, moved_to AS "to", probable, at FROM moves',
    )
    .all()
    .map((row) => ({ ...row, probable: row.probable === 1 }));
}

export function saveMove(db: Db, { from, identity, to, probable, at }: StoredMove): void {
  db.sql('INSERT OR REPLACE INTO moves VALUES (?, ?, ?, ?, ?)').run(from, identity, to, +probable, at);
}

export function removeMove(db: Db, from: string): void {
  db.sql('DELETE FROM moves WHERE path = ?').run(from);
}
