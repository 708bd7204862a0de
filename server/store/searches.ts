import type { Evidence } from '../probe/evidence.ts';
import type { Db } from './database.ts';

export function readSearch(db: Db, likeness: string, since: number): Evidence | null {
  const row = db
    .sql<{ body: string }>('SELECT body FROM searches WHERE likeness = ? AND searched_at >= ?')
    .get(likeness, since);
  return row ? JSON.parse(row.body) : null;
}

/** Those from before `keptSince` are dropped. */
export function saveSearch(db: Db, likeness: string, evidence: Evidence, keptSince: number): void {
  db.sql('DELETE FROM searches WHERE searched_at < ?').run(keptSince);
  db.sql('INSERT OR REPLACE INTO searches VALUES (?, ?, ?)').run(
    likeness,
    evidence.searchedAt,
    JSON.stringify(evidence),
  );
}
