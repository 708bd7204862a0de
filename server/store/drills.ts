import type { DrillFacts, DrillResult } from '../../shared/drill.ts';
import { redact } from '../../shared/redact.ts';
import type { Db } from './database.ts';
import { drillBasis, type Fingerprinted } from './drill-basis.ts';

/** Claude Code ships almost daily, and a version is in use for a week after its last session. */
const EARLIER_VERSIONS_KEPT = 15;

export function saveDrill(db: Db, result: DrillResult): void {
  db.sql('INSERT OR REPLACE INTO drills (project, at, body) VALUES (?, ?, ?)').run(
    result.project,
    result.at,
    JSON.stringify(result, redactInputs),
  );
}

/** A typed command may hold a secret. */
function redactInputs(key: string, value: unknown): unknown {
  if (key !== 'input') return value;
  return JSON.parse(JSON.stringify(value), (_, part) => (typeof part === 'string' ? redact(part) : part));
}

export function lastDrill(db: Db, project: string): DrillResult | null {
  const row = db.sql<{ body: string }>('SELECT body FROM drills WHERE project = ?').get(project);
  return row ? JSON.parse(row.body) : null;
}

/** In that project or, with none given, in any. */
export function lastDrillAt(db: Db, project: string | null = null): number | null {
  const latest = db.sql<{ at: number | null }>('SELECT max(at) AS at FROM drills WHERE project = coalesce(?, project)');
  return latest.get(project)?.at ?? null;
}

export function saveDrillFacts(db: Db, guardId: string, basis: string, facts: DrillFacts): void {
  db.sql(
    `DELETE FROM drill_facts WHERE guard_id = :guardId AND version NOT IN
       (SELECT version FROM drill_facts WHERE guard_id = :guardId ORDER BY at DESC LIMIT ${EARLIER_VERSIONS_KEPT})`,
  ).run({ guardId });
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
  return factsOnBasis(db, subject.id, subject.setup.launch.version, () => drillBasis(subject));
}

/** The basis is worked out only for a guard that has been drilled. */
export function factsOnBasis(db: Db, guardId: string, version: string | null, basis: () => string): DrillFacts | null {
  const row = db
    .sql<{ basis: string; body: string }>(
      'SELECT basis, body FROM drill_facts WHERE guard_id = ? AND version = coalesce(?, version) ORDER BY at DESC',
    )
    .get(guardId, version);
  return row && row.basis === basis() ? JSON.parse(row.body) : null;
}
