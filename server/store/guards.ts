import type { Role } from '../../shared/guard.ts';
import { EMPTY_MEMORY, type Memory } from '../probe/evidence.ts';
import type { Db } from './database.ts';

/** What a hook is recognised by after an edit. Hashes stand in for text that may hold a secret. */
export interface Traits {
  event: string;
  /** The plugin, skill or agent that brings it; empty for a settings file. */
  owner: string;
  file: string;
  position: string;
  selector: string;
  commandHash: string;
  scriptName: string | null;
  /** As it was when the script could last be read. */
  scriptHash: string | null;
  wasHelper: boolean;
  /** Of its settings entry and files together. */
  revision: string;
  changedAt: number;
  goneAt: number | null;
}

export interface StoredGuard {
  id: string;
  name: string;
  traits: Traits;
}

export function guardsOfProject(db: Db, project: string): StoredGuard[] {
  return db
    .sql<{ id: string; name: string; traits: string }>(
      'SELECT id, name, traits FROM guards WHERE project = ? ORDER BY rowid',
    )
    .all(project)
    .map((row) => ({ ...row, traits: JSON.parse(row.traits) }));
}

export function saveGuard(db: Db, project: string, { id, name, traits }: StoredGuard): void {
  db.sql(
    `INSERT INTO guards (id, project, name, traits) VALUES (?, ?, ?, ?)
     ON CONFLICT (id) DO UPDATE SET name = excluded.name, traits = excluded.traits`,
  ).run(id, project, name, JSON.stringify(traits));
}

/** Also of a guard that no longer exists. */
export function guardName(db: Db, id: string): string | undefined {
  return db.sql<{ name: string }>('SELECT name FROM guards WHERE id = ?').get(id)?.name;
}

/** The guards of a project that moved keep their ids, and replace any that were first seen at the new place. */
export function moveProjectGuards(db: Db, from: string, to: string): void {
  db.transaction(() => {
    db.sql('DELETE FROM guards WHERE project = ?').run(to);
    db.sql('UPDATE guards SET project = ? WHERE project = ?').run(to, from);
    db.sql('UPDATE OR REPLACE acceptances SET project = ? WHERE project = ?').run(to, from);
    // Remembered calls name files by their absolute paths.
    const inJson = (folder: string): string => JSON.stringify(`${folder}/`).slice(0, -1);
    db.sql('UPDATE guards SET memory = replace(memory, ?, ?) WHERE project = ?').run(inJson(from), inJson(to), to);
  });
}

export function chosenRole(db: Db, id: string): Role | null {
  return db.sql<{ role: Role | null }>('SELECT chosen_role AS role FROM guards WHERE id = ?').get(id)?.role ?? null;
}

export function chooseRole(db: Db, id: string, role: Role | null): void {
  db.sql('UPDATE guards SET chosen_role = ? WHERE id = ?').run(role, id);
}

export function readMemory(db: Db, id: string): Memory {
  const stored = db.sql<{ memory: string | null }>('SELECT memory FROM guards WHERE id = ?').get(id)?.memory;
  return stored ? JSON.parse(stored) : EMPTY_MEMORY;
}

export function changeMemory(db: Db, id: string, change: (memory: Memory) => Memory): void {
  db.transaction(() =>
    db.sql('UPDATE guards SET memory = ? WHERE id = ?').run(JSON.stringify(change(readMemory(db, id))), id),
  );
}

export function guardsThatWereOffered(db: Db): string[] {
  return db
    .sql<{ id: string }>("SELECT id FROM guards WHERE memory ->> 'wasOffered'")
    .all()
    .map(({ id }) => id);
}
