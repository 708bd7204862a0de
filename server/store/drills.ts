import type { DrillFacts, DrillResult } from '../../shared/drill.ts';
import type { Db } from './database.ts';
import { drillBasis, type Fingerprinted } from './drill-basis.ts';

export function saveDrill(db: Db, result: DrillResult): void {
  db.sql('INSERT OR REPLACE INTO drills (project, at, body) VALUES (?, ?, ?)').run(
    result.project,
    result.at,
    JSON.stringify(result),
  );
}

export function lastDrill(db: Db, project: string): DrillResult | null {
  const row = db.sql<{ body: string }>('SELECT body FROM drills WHERE project = ?').get(project);
  return row ? JSON.parse(row.body) : null;
}

/** The drills that were stored after the one with this id, oldest first. */
export function drillsAfter(db: Db, id: number): { id: number; project: string; at: number }[] {
  return db
    .sql<{ id: number; project: string; at: number }>('SELECT id, project, at FROM drills WHERE id > ? ORDER BY id')
    .all(id);
}

export function saveDrillFacts(db: Db, guardId: string, basis: string, facts: DrillFacts): void {
  db.sql('INSERT OR REPLACE INTO drill_facts (guard_id, version, basis, at, body) VALUES (?, ?, ?, ?, ?)').run(
    guardId,
    facts.version,
    basis,
    facts.at,
    JSON.stringify(facts),
  );
}

/**
 * What a drill showed of the guard, while its files, the settings and the version are what they were then. Where no
 * version is known to be in use, the one that was drilled last counts.
 */
export function drillFacts(db: Db, subject: Fingerprinted): DrillFacts | null {
  const row = db
    .sql<{ basis: string; body: string }>(
      'SELECT basis, body FROM drill_facts WHERE guard_id = ? AND version = coalesce(?, version) ORDER BY at DESC',
    )
    .get(subject.id, subject.setup.launch.version);
  return row && row.basis === drillBasis(subject) ? JSON.parse(row.body) : null;
}
