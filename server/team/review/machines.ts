import { isBroken } from '../../../shared/states.ts';
import type { Figures, MachineStatus, TeamFinding, TeamGuard, TeamMachine } from '../../../shared/team.ts';
import { type Cell, cellsOf } from '../../../shared/team-grid.ts';
import { DAY } from '../../../shared/time.ts';
import { perObject } from '../../probe/memo.ts';
import type { Report, ReportFinding, ReportGuard, ReportProject } from '../report/format.ts';
import { covered, type Interval, splitSpans, widen } from '../report/history.ts';

export interface Period {
  now: number;
  length: number;
  quietAfter: number;
}

/** A machine with the report behind it. */
export interface Member {
  machine: TeamMachine;
  report: Report;
  cells: Map<string, Cell>;
}

interface ReportedGuard {
  guard: TeamGuard;
  /** When it was failing open. */
  failing: Interval[];
}

const NOT_HEARD_FROM: TeamFinding = {
  rule: 'not-heard-from',
  severity: 'warning',
  message: 'The machine has not been heard from, so nothing is known of this guard now',
  accepted: false,
};

export function isHeard(machine: TeamMachine): boolean {
  return machine.status !== 'not-heard-from';
}

/** The guards that a machine has, by row. A quiet one's last word is kept, to compare with what it comes back with. */
export function reportedCells(machine: TeamMachine): Map<string, Cell> {
  const guards = machine.guards.map((guard) =>
    guard.lastReportedState ? { ...guard, state: guard.lastReportedState, lastReportedState: null } : guard,
  );
  return cellsOf({ ...machine, lacks: [], guards });
}

/** A cell's script hashes as one text. */
export function scriptsOf({ guards }: Cell): string {
  const hashes = guards.map((guard) => guard.scriptHash);
  return hashes.length === 1 ? (hashes[0] as string) : [...new Set(hashes)].sort().join(' ');
}

export function reviewMachine(report: Report, period: Period): TeamMachine {
  const { now, length, quietAfter } = period;
  // A report from a clock that is far ahead would otherwise stay fresh long after its machine went quiet.
  const heard = now - report.writtenAt <= quietAfter && report.writtenAt - now <= DAY;
  const guards = guardsOf(report).map(({ guard, failing }) => {
    const unguardedMs = covered(failing, now - length, now);
    const reviewed = unguardedMs > 0 ? { ...guard, unguardedMs } : guard;
    return heard ? reviewed : withoutNews(reviewed);
  });
  const findings = report.projects.flatMap((project) =>
    project.findings.map((finding) => ({ ...toTeamFinding(finding), project: project.name })),
  );
  return {
    ...report.machine,
    label: report.machine.name,
    status: heard ? statusOf(guards, findings) : 'not-heard-from',
    reportedAt: report.writtenAt,
    claudeVersions: [...new Set(report.projects.flatMap((project) => project.claudeVersion ?? []))].sort(),
    guards,
    lacks: [],
    findings,
    incidents: report.incidents
      .filter((incident) => (incident.resolvedAt ?? now) > now - length)
      .sort((a, b) => b.openedAt - a.openedAt),
    current: figuresOf(report, now - length, now),
    previous: figuresOf(report, now - 2 * length, now - length),
  };
}

/** A machine on the roster that has no report. */
export function absentMachine(name: string, { length }: Period): TeamMachine {
  const figures = { unguardedMs: 0, unobservedMs: length, incidents: 0, uncheckedCalls: 0 };
  return {
    id: `roster:${name}`,
    name,
    label: name,
    status: 'not-heard-from',
    reportedAt: null,
    claudeVersions: [],
    guards: [],
    lacks: [],
    findings: [],
    incidents: [],
    current: figures,
    previous: figures,
  };
}

/** What does not depend on the period is worked out once for each report, as the page asks again at every change. */
const guardsOf = perObject((report: Report): ReportedGuard[] =>
  report.projects.flatMap((project) =>
    project.guards.map((guard) => {
      const failing = guard.spans.filter((span) => span.state === 'unguarded');
      return {
        guard: toTeamGuard(project, guard),

        failing: widen([], splitSpans(failing, report.watched)),
      };
    }),
  ),
);

function toTeamGuard(project: ReportProject, guard: ReportGuard): TeamGuard {
  return {
    id: guard.id,
    name: guard.name,
    project: project.name,
    event: guard.event,
    matcher: guard.matcher,
    source: guard.source,
    state: guard.state,
    failMode: guard.failMode,
    findings: guard.findings.map(toTeamFinding),
    lastReportedState: null,
    scriptHash: guard.scriptHash,
    claudeVersion: project.claudeVersion,
    unguardedMs: 0,
    row: `${guard.machineWide ? '' : project.key}/${guard.event}/${guard.name}`,
  };
}

function withoutNews(guard: TeamGuard): TeamGuard {
  const findings = [NOT_HEARD_FROM, ...guard.findings];
  return { ...guard, state: 'unproven', failMode: 'unknown', lastReportedState: guard.state, findings };
}

function toTeamFinding({ rule, severity, title, accepted }: ReportFinding): TeamFinding {
  return { rule, severity, message: title, accepted };
}

function statusOf(guards: TeamGuard[], findings: TeamFinding[]): MachineStatus {
  const states = new Set(guards.map((guard) => guard.state));
  if ([...states].some(isBroken) || findings.some((f) => f.severity === 'error' && !f.accepted)) return 'failing';
  return (['unproven', 'at-risk', 'protected'] as const).find((state) => states.has(state)) ?? 'no-guards';
}

function figuresOf(report: Report, from: number, to: number): Figures {
  const within = (at: number): boolean => at > from && at <= to;
  return {
    unguardedMs: covered(report.unguarded, from, to),
    unobservedMs: to - from - covered(report.watched, from, to),
    incidents: report.incidents.filter((incident) => within(incident.openedAt)).length,
    uncheckedCalls: report.uncheckedCalls.reduce((sum, { day, count }) => sum + (within(day) ? count : 0), 0),
  };
}
