import type { FailMode } from '../../shared/states.ts';
import type { Db } from './database.ts';

/** A guard as it was last seen. */
export interface KnownGuard {
  id: string;
  project: string;
  name: string;
  family: string;
  event: string;
  matcher: string | null;
  /** The settings file that holds it. */
  file: string;
  /** The same for a copy that does the same job from another settings file. */
  job: string;
  /** How it stood when it last worked; null if it never has. */
  proven: Proven | null;
}

export interface Proven {
  failMode: FailMode;
  /** `"onFailure": "block"` was written on it. */
  onFailureWritten: boolean;
  /** The Claude Code in use honoured that. */
  onFailureHonoured: boolean;
  claudeVersion: string | null;
  /** Changes with its entry and its files. */
  revision: string;
}

/** A guard's entry and files, redacted. */
export interface Snapshot {
  entry: string;
  /** `text` is null for a file of which no copy is kept. */
  files: { path: string; hash: string | null; executable: boolean; text: string | null }[];
}

export function knownGuards(db: Db, project: string): KnownGuard[] {
  return db
    .sql<{ body: string }>('SELECT body FROM known_guards WHERE project = ?')
    .all(project)
    .map((row) => JSON.parse(row.body));
}

export function projectsWithKnownGuards(db: Db): string[] {
  return db
    .sql<{ project: string }>(
      'SELECT project FROM known_guards UNION SELECT project FROM incident_members WHERE left_at IS NULL',
    )
    .all()
    .map((row) => row.project);
}

/** Without a snapshot, it keeps the one that it has. */
export function saveKnownGuard(db: Db, guard: KnownGuard, snapshot?: Snapshot): void {
  db.sql(
    `INSERT INTO known_guards (id, project, body, snapshot) VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE
     SET project = excluded.project, body = excluded.body, snapshot = coalesce(excluded.snapshot, snapshot)`,
  ).run(guard.id, guard.project, JSON.stringify(guard), snapshot ? JSON.stringify(snapshot) : null);
}

export function getSnapshot(db: Db, id: string): Snapshot | null {
  const text = db.sql<{ snapshot: string | null }>('SELECT snapshot FROM known_guards WHERE id = ?').get(id)?.snapshot;
  return text ? JSON.parse(text) : null;
}

export function forgetGuard(db: Db, id: string): void {
  db.sql('DELETE FROM known_guards WHERE id = ?').run(id);
}
