import type { GuardDetail } from '../../shared/guard.ts';
import type { Db } from './database.ts';
import { SavedMap } from './saved-map.ts';

export interface StoredProject {
  folder: string;
  ignored: boolean;
  /** It has, or once had, hooks besides those that every project gets. */
  hasOwnHooks: boolean;
  lastUsedAt: number | null;
}

/** A project's guards as they were last seen. */
export interface LastSeen {
  guards: GuardDetail[];
  /** Their files as they were when last readable, by the path that names them. */
  files: Record<string, { realPath: string; hash: string }>;
}

type Row = Record<'ignored' | 'hasOwnHooks', number> & Pick<StoredProject, 'folder' | 'lastUsedAt'>;

export function listProjects(db: Db): StoredProject[] {
  return db
    .sql<Row>(
      'SELECT folder, ignored, has_own_hooks AS hasOwnHooks, last_used_at AS lastUsedAt FROM projects ORDER BY folder',
    )
    .all()
    .map((row) => ({ ...row, ignored: row.ignored === 1, hasOwnHooks: row.hasOwnHooks === 1 }));
}

export function projectTable(db: Db): SavedMap<StoredProject> {
  const rows = listProjects(db).map((project): [string, StoredProject] => [project.folder, project]);
  return new SavedMap(rows, (folder, project) => (project ? saveProject(db, project) : removeProject(db, folder)));
}

function saveProject(db: Db, { folder, ignored, hasOwnHooks, lastUsedAt }: StoredProject): void {
  db.sql('INSERT OR REPLACE INTO projects VALUES (?, ?, ?, ?)').run(folder, +ignored, +hasOwnHooks, lastUsedAt);
}

/** Its guards' ids and history stay, for the day that it comes back. */
function removeProject(db: Db, folder: string): void {
  db.sql('DELETE FROM projects WHERE folder = ?').run(folder);
  db.sql('DELETE FROM last_seen WHERE folder = ?').run(folder);
}

export function readLastSeen(db: Db, folder: string): LastSeen {
  const row = db.sql<{ body: string }>('SELECT body FROM last_seen WHERE folder = ?').get(folder);
  return row ? JSON.parse(row.body) : { guards: [], files: {} };
}

export function saveLastSeen(db: Db, folder: string, lastSeen: LastSeen): void {
  db.sql(
    'INSERT INTO last_seen VALUES (?, ?) ON CONFLICT DO UPDATE SET body = excluded.body WHERE body != excluded.body',
  ).run(folder, JSON.stringify(lastSeen));
}
