import type { GuardDetail } from '../../shared/guard.ts';
import type { Db } from './database.ts';

export interface StoredProject {
  folder: string;
  ignored: boolean;
  /** Watch it after a restart even if nothing names it then. */
  lasting: boolean;
  /** The user has named it, with `--project` or by starting guardwatch in it. */
  named: boolean;
  lastUsedAt: number | null;
}

/** A project's guards as they were last seen. */
export interface LastSeen {
  guards: GuardDetail[];
  /** The hash of each of their files, by real path. */
  hashes: Record<string, string>;
}

type Row = Record<'ignored' | 'lasting' | 'named', number> & Pick<StoredProject, 'folder' | 'lastUsedAt'>;

export function listProjects(db: Db): StoredProject[] {
  return db
    .sql<Row>('SELECT folder, ignored, lasting, named, last_used_at AS lastUsedAt FROM projects ORDER BY folder')
    .all()
    .map((row) => ({ ...row, ignored: row.ignored === 1, lasting: row.lasting === 1, named: row.named === 1 }));
}

export function saveProject(db: Db, { folder, ignored, lasting, named, lastUsedAt }: StoredProject): void {
  db.sql('INSERT OR REPLACE INTO projects VALUES (?, ?, ?, ?, ?)').run(folder, +ignored, +lasting, +named, lastUsedAt);
}

/** Its guards' ids and history stay, for the day that it comes back. */
export function removeProject(db: Db, folder: string): void {
  db.sql('DELETE FROM projects WHERE folder = ?').run(folder);
  db.sql('DELETE FROM last_seen WHERE folder = ?').run(folder);
}

export function readLastSeen(db: Db, folder: string): LastSeen {
  const row = db.sql<{ body: string }>('SELECT body FROM last_seen WHERE folder = ?').get(folder);
  return row ? JSON.parse(row.body) : { guards: [], hashes: {} };
}

export function saveLastSeen(db: Db, folder: string, lastSeen: LastSeen): void {
  db.sql(
    'INSERT INTO last_seen VALUES (?, ?) ON CONFLICT DO UPDATE SET body = excluded.body WHERE body != excluded.body',
  ).run(folder, JSON.stringify(lastSeen));
}
