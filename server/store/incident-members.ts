import type { Finding } from '../../shared/guard.ts';
import type { Change, Ending, IncidentKind } from '../../shared/incident.ts';
import type { Db } from './database.ts';
import type { KnownGuard } from './known-guards.ts';

/** One thing that is wrong in one project: with one guard, or with the project itself. */
export interface Trouble {
  project: string;
  /** What it is wrong with. A slot holds one trouble at a time, whatever the diagnosis. */
  slot: string;
  /** The same for all troubles with one cause, in any project. */
  causeKey: string;
  kind: IncidentKind;
  guard: Pick<KnownGuard, 'id' | 'name' | 'family' | 'event' | 'matcher' | 'file'> | null;
  workedBefore: boolean;
  /** Calls are refused, rather than let through. */
  refuses: boolean;
  finding: Finding | null;
  move?: { from: string; to: string | null; probable: boolean; at: number };
  /** Why a guard is removed or weakened, where that is not a plain edit. */
  reason?: 'turned-off' | 'on-failure-gone' | 'version';
  claudeVersion?: string | null;
  /** Changes with the guard's entry and files. */
  revision?: string;
}

/** A trouble's place in an incident. */
export interface Member extends Trouble {
  incidentId: string;
  joinedAt: number;
  leftAt: number | null;
  ending: Ending | null;
  /** It no longer shows, but the probe that would prove it gone has not finished. */
  checking: boolean;
}

function select(db: Db, condition: string, value: string): Member[] {
  return db
    .sql<{ body: string }>(`SELECT body FROM incident_members WHERE ${condition} ORDER BY rowid`)
    .all(value)
    .map((row) => JSON.parse(row.body));
}

export function membersOf(db: Db, incidentId: string): Member[] {
  return select(db, 'incident_id = ?', incidentId);
}

export function currentMembers(db: Db, project: string): Member[] {
  return select(db, 'project = ? AND left_at IS NULL', project);
}

/** The member that has most lately joined an incident for this cause, and is still in it. */
export function currentMemberWithCause(db: Db, causeKey: string): Member | undefined {
  const row = db
    .sql<{ body: string }>(
      'SELECT body FROM incident_members WHERE cause_key = ? AND left_at IS NULL ORDER BY rowid DESC LIMIT 1',
    )
    .get(causeKey);
  return row && JSON.parse(row.body);
}

/** Without `changes`, it keeps those that it has. */
export function saveMember(db: Db, member: Member, changes?: Change[]): void {
  const { incidentId, project, slot, causeKey, leftAt } = member;
  db.sql(
    `INSERT INTO incident_members (incident_id, project, slot, cause_key, left_at, body, changes)
     VALUES (@incidentId, @project, @slot, @causeKey, @leftAt, @body, coalesce(@changes, '[]'))
     ON CONFLICT DO UPDATE SET cause_key = @causeKey, left_at = @leftAt, body = @body, changes = coalesce(@changes, changes)`,
  ).run({
    incidentId,
    project,
    slot,
    causeKey,
    leftAt,
    body: JSON.stringify(member),
    changes: changes ? JSON.stringify(changes) : null,
  });
}

export function deleteMember(db: Db, { incidentId, project, slot }: Member): void {
  db.sql('DELETE FROM incident_members WHERE incident_id = ? AND project = ? AND slot = ?').run(
    incidentId,
    project,
    slot,
  );
}

/** Each change once, however many guards it touched. */
export function changesOf(db: Db, incidentId: string): Change[] {
  return db
    .sql<{ value: string }>('SELECT DISTINCT value FROM incident_members, json_each(changes) WHERE incident_id = ?')
    .all(incidentId)
    .map((row) => JSON.parse(row.value));
}
