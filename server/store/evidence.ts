import type { Evidence } from '../probe/evidence.ts';
import type { Db } from './database.ts';

/** A few, so that a folder moved away and back, or a branch left and returned to, finds its evidence again. */
const KEPT_FOR_EACH_GUARD = 4;

export function readEvidence(db: Db, guardId: string, fingerprint: string): Evidence | null {
  const row = db
    .sql<{ body: string }>('SELECT body FROM evidence WHERE guard_id = ? AND fingerprint = ?')
    .get(guardId, fingerprint);
  return row ? JSON.parse(row.body) : null;
}

/** The files that only a probe showed the guard to use. */
export function tracedPaths(db: Db, guardId: string, fingerprint: string): string[] {
  return db
    .sql<string>("SELECT key FROM evidence, json_each(body, '$.tracedFiles') WHERE guard_id = ? AND fingerprint = ?")
    .pluck()
    .all(guardId, fingerprint);
}

export function saveEvidence(db: Db, guardId: string, fingerprint: string, evidence: Evidence): void {
  db.transaction(() => {
    db.sql('INSERT OR REPLACE INTO evidence (guard_id, fingerprint, probed_at, body) VALUES (?, ?, ?, ?)').run(
      guardId,
      fingerprint,
      evidence.at,
      JSON.stringify(evidence),
    );
    db.sql(
      `DELETE FROM evidence WHERE guard_id = :guardId AND fingerprint != :fingerprint AND fingerprint NOT IN
       (SELECT fingerprint FROM evidence WHERE guard_id = :guardId ORDER BY probed_at DESC LIMIT ${KEPT_FOR_EACH_GUARD})`,
    ).run({ guardId, fingerprint });
  });
}

/** For each of the guard's last few fingerprints, newest first. */
export function recentEvidence(db: Db, guardId: string): Evidence[] {
  const rows = db
    .sql<{ body: string }>('SELECT body FROM evidence WHERE guard_id = ? ORDER BY probed_at DESC')
    .all(guardId);
  return rows.map(({ body }) => JSON.parse(body));
}

export function removeEvidence(db: Db, guardId: string): void {
  db.sql('DELETE FROM evidence WHERE guard_id = ?').run(guardId);
}
