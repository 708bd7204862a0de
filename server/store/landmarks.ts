import type { Db } from './database.ts';
import { SavedMap } from './saved-map.ts';

/** A folder that is no longer at `from`. */
export interface StoredMove {
  from: string;
  identity: string;
  to: string | null;
  probable: boolean;
  at: number;
}

/** Each known folder's identity, by path. */
export function landmarkTable(db: Db): SavedMap<string> {
  const rows = db.sql<[string, string]>('SELECT path, identity FROM landmarks').raw().all();
  return new SavedMap(rows, (path, identity) => {
    if (identity) db.sql('INSERT OR REPLACE INTO landmarks VALUES (?, ?)').run(path, identity);
    else db.sql('DELETE FROM landmarks WHERE path = ?').run(path);
  });
}

export function readMoves(db: Db): StoredMove[] {
  return db
    .sql<Omit<StoredMove, 'probable'> & { probable: number }>(
      'SELECT path AS "from", identity, moved_to AS "to", probable, at FROM moves',
    )
    .all()
    .map((row) => ({ ...row, probable: row.probable === 1 }));
}

/** By the place that was left. */
export function moveTable(db: Db): SavedMap<StoredMove> {
  const rows = readMoves(db).map((move): [string, StoredMove] => [move.from, move]);
  return new SavedMap(rows, (from, move) => {
    const insert = db.sql('INSERT OR REPLACE INTO moves VALUES (?, ?, ?, ?, ?)');
    if (move) insert.run(from, move.identity, move.to, +move.probable, move.at);
    else db.sql('DELETE FROM moves WHERE path = ?').run(from);
  });
}
