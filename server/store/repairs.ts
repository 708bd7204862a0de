import type { Repair } from '../../shared/repair.ts';
import type { Db } from './database.ts';

export interface FileState {
  bytes: Buffer;
  /** The permission bits. */
  mode: number;
}

/** `path` has no symlink in it. `before` is null for a file that is created. */
export interface FileChange {
  path: string;
  before: FileState | null;
  after: FileState;
}

/** Repairs, the changes that make them, and the hooks that they bear on. */
export interface Work {
  repairs: Repair[];
  changes: FileChange[];
  subjects: { project: string; guardId: string | null }[];
}

export interface StoredRun extends Work {
  id: number;
  at: number;
  undoneAt: number | null;
}

interface FileRow {
  path: string;
  old_bytes: Buffer | null;
  old_mode: number;
  new_bytes: Buffer;
  new_mode: number;
}

/** Stores pieces of work as one run. A file that several of them change keeps its first original. */
export function saveRun(db: Db, works: Work[], at: number): StoredRun {
  return db.transaction(() => {
    const id = Number(db.sql('INSERT INTO repair_runs (at) VALUES (?)').run(at).lastInsertRowid);
    for (const work of works) addToRun(db, id, work);
    return readRun(db, id) as StoredRun;
  });
}

function addToRun(db: Db, run: number, { repairs, changes, subjects }: Work): void {
  for (const repair of repairs) db.sql('INSERT INTO repairs VALUES (?, ?)').run(run, JSON.stringify(repair));
  for (const { path, before, after } of changes) {
    db.sql(
      `INSERT INTO repair_files VALUES (?, ?, ?, ?, ?, ?)
       ON CONFLICT DO UPDATE SET new_bytes = excluded.new_bytes, new_mode = excluded.new_mode`,
    ).run(run, path, before?.bytes, before?.mode, after.bytes, after.mode);
  }
  for (const { project, guardId } of subjects)
    db.sql('INSERT OR IGNORE INTO repair_subjects VALUES (?, ?, ?)').run(run, project, guardId ?? '');
}

export function removeRun(db: Db, run: number): void {
  db.sql('DELETE FROM repair_runs WHERE id = ?').run(run);
}

export function markUndone(db: Db, run: number, at: number): void {
  db.sql('UPDATE repair_runs SET undone_at = ? WHERE id = ?').run(at, run);
}

export function readRun(db: Db, id: number): StoredRun | null {
  const run = db
    .sql<Pick<StoredRun, 'id' | 'at' | 'undoneAt'>>(
      'SELECT id, at, undone_at AS undoneAt FROM repair_runs WHERE id = ?',
    )
    .get(id);
  if (!run) return null;
  const repairs = db.sql<{ body: string }>('SELECT body FROM repairs WHERE run = ? ORDER BY rowid').all(id);
  const files = db.sql<FileRow>('SELECT * FROM repair_files WHERE run = ? ORDER BY rowid').all(id);
  return {
    ...run,
    repairs: repairs.map(({ body }) => JSON.parse(body)),
    changes: files.map((row) => ({
      path: row.path,
      before: row.old_bytes && { bytes: row.old_bytes, mode: row.old_mode },
      after: { bytes: row.new_bytes, mode: row.new_mode },
    })),
    subjects: db
      .sql<Work['subjects'][number]>(
        "SELECT project, nullif(guard_id, '') AS guardId FROM repair_subjects WHERE run = ?",
      )
      .all(id),
  };
}

/** The newest run in any of these projects that has not been undone; in any project at all for null. */
export function lastStandingRun(db: Db, projects: string[] | null): StoredRun | null {
  const row = db
    .sql<{ id: number }>(
      `SELECT id FROM repair_runs JOIN repair_subjects ON run = id
       WHERE undone_at IS NULL AND (@projects IS NULL OR project IN (SELECT value FROM json_each(@projects)))
       ORDER BY id DESC LIMIT 1`,
    )
    .get({ projects: projects && JSON.stringify(projects) });
  return row ? readRun(db, row.id) : null;
}

/** Newest first. For null, those of every guard. */
export function runsOfGuard(db: Db, guardId: string | null, most: number): StoredRun[] {
  return db
    .sql<{ run: number }>(
      'SELECT DISTINCT run FROM repair_subjects WHERE guard_id = coalesce(?, guard_id) ORDER BY run DESC LIMIT ?',
    )
    .all(guardId, most)
    .flatMap(({ run }) => readRun(db, run) ?? []);
}
