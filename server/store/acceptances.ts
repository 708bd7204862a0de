import type { Db } from './database.ts';

/** Names one finding. `guardId` is null for a finding that belongs to the project. */
export interface FindingKey {
  project: string;
  guardId: string | null;
  causeId: string;
}

export interface Acceptance extends FindingKey {
  reason: string;
  at: number;
}

export function listAcceptances(db: Db, project: string): Acceptance[] {
  return db
    .sql<Acceptance>(
      "SELECT project, NULLIF(guard_id, '') AS guardId, cause_id AS causeId, reason, at FROM acceptances WHERE project = ?",
    )
    .all(project);
}

export function saveAcceptance(db: Db, { project, guardId, causeId, reason, at }: Acceptance): void {
  db.sql('INSERT OR REPLACE INTO acceptances (project, guard_id, cause_id, reason, at) VALUES (?, ?, ?, ?, ?)').run(
    project,
    guardId ?? '',
    causeId,
    reason,
    at,
  );
}

export function removeAcceptance(db: Db, { project, guardId, causeId }: FindingKey): void {
  db.sql('DELETE FROM acceptances WHERE project = ? AND guard_id = ? AND cause_id = ?').run(
    project,
    guardId ?? '',
    causeId,
  );
}

export function acceptedCauses(db: Db, project: string, guardId: string): Set<string> {
  return new Set(listAcceptances(db, project).flatMap((entry) => (entry.guardId === guardId ? entry.causeId : [])));
}
