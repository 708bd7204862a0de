import { stringify } from 'csv-stringify/sync';
import type { GridRow, Review, TeamGuard, TeamMachine } from '../../../shared/team.ts';
import { statusOf } from '../../../shared/team-grid.ts';
import { troubles } from '../../../shared/team-wording.ts';
import { MINUTE } from '../../../shared/time.ts';

const COLUMNS = [
  'machine',
  'machine_id',
  'machine_status',
  'last_report',
  'project',
  'guard',
  'event',
  'matcher',
  'source',
  'state',
  'fail_mode',
  'script_hash',
  'claude_version',
  'minutes_unguarded',
  'problems',
  'machine_breaches',
] as const;

type Line = Partial<Record<(typeof COLUMNS)[number], string | number | null>>;

/** One line for each guard that a machine has or lacks, and one for a machine with neither. */
export function reviewCsv(review: Review): string {
  const rows = new Map(review.rows.map((row) => [row.key, row]));
  const lines = review.machines.flatMap((machine) => {
    const own = [...machine.guards.map(guardLine), ...machine.lacks.map((key) => missingLine(rows.get(key)))];
    const shared = machineLine(machine, review);
    return own.length > 0 ? own.map((line) => ({ ...shared, ...line })) : [shared];
  });
  // Without the byte order mark, Excel reads the file in a legacy encoding.
  return stringify(lines, { header: true, columns: COLUMNS, bom: true, escape_formulas: true });
}

function machineLine(machine: TeamMachine, { breaches }: Review): Line {
  const kinds = breaches.filter((breach) => breach.machines.includes(machine.id)).map((breach) => breach.kind);
  return {
    machine: machine.name,
    machine_id: machine.reportedAt === null ? null : machine.id,
    machine_status: machine.status,
    last_report: machine.reportedAt === null ? null : new Date(machine.reportedAt).toISOString(),
    machine_breaches: [...new Set(kinds)].join('; '),
  };
}

function guardLine(guard: TeamGuard): Line {
  return {
    project: guard.project,
    guard: guard.name,
    event: guard.event,
    matcher: guard.matcher,
    source: guard.source,
    state: statusOf(guard),
    fail_mode: guard.failMode,
    script_hash: guard.scriptHash,
    claude_version: guard.claudeVersion,
    minutes_unguarded: Math.ceil(guard.unguardedMs / MINUTE),
    problems: troubles(guard.findings).join('; '),
  };
}

function missingLine(row: GridRow | undefined): Line {
  return { project: row?.project, guard: row?.name, event: row?.event, state: 'missing' };
}
