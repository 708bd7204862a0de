import type { Db } from './database.ts';

export interface StoredBrowser {
  id: string;
  tokenHash: Buffer;
  label: string;
  pairedAt: number;
}

const MOST_BROWSERS = 100;

/** Newest first. */
export function listBrowsers(db: Db): StoredBrowser[] {
  return db
    .sql<StoredBrowser>(
      'SELECT id, token_hash AS tokenHash, label, paired_at AS pairedAt FROM browsers ORDER BY rowid DESC',
    )
    .all();
}

export function addBrowser(db: Db, { id, tokenHash, label, pairedAt }: StoredBrowser): void {
  db.sql('INSERT INTO browsers VALUES (?, ?, ?, ?)').run(id, tokenHash, label, pairedAt);
  db.sql('DELETE FROM browsers WHERE rowid NOT IN (SELECT rowid FROM browsers ORDER BY rowid DESC LIMIT ?)').run(
    MOST_BROWSERS,
  );
}

export function removeBrowser(db: Db, id: string): boolean {
  return db.sql('DELETE FROM browsers WHERE id = ?').run(id).changes > 0;
}
