import { isBroken } from '../../../shared/states.ts';
import type { Figures, MachineStatus, TeamFinding, TeamGuard, TeamMachine } from '../../../shared/team.ts';
import { DAY } from '../../../shared/time.ts';
import type { Report, ReportFinding, ReportGuard, ReportProject } from '../report/format.ts';
import { covered, splitSpans, widen } from '../report/history.ts';

export interface Period {
  now: number;
  length: number;
  quietAfter: number;
}

/** A machine with the report behind it. */
export interface Member {
  machine: TeamMachine;
  report: Report;
}

const NOT_HEARD_FROM: TeamFinding = {
  rule: 'not-heard-from',
  severity: 'warning',
  message: 'The machine has not been heard from, so nothing is known of this guard now',
  accepted: false,
};

export function rowKey(project: ReportProject, guard: ReportGuard): string {
  return `${guard.machineWide ? '' : project.key}/${guard.event}/${guard.name}`;
}

export function isHeard(machine: TeamMachine): boolean {
  return machine.status !== 'not-heard-from';
}

export function reviewMachine(report: Report, period: Period): TeamMachine {
  const { now, length, quietAfter } = period;
  // A report from a clock that is far ahead would otherwise stay fresh long after its machine went quiet.
  const heard = now - report.writtenAt <= quietAfter && report.writtenAt - now <= DAY;
  const guards = report.projects.flatMap((project) =>
    project.guards.map((guard) => {
      const reviewed = reviewGuard(report, project, guard, period);
      return heard ? reviewed : withoutNews(reviewed);
    }),
  );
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

function reviewGuard(report: Report, project: ReportProject, guard: ReportGuard, { now, length }: Period): TeamGuard {
  const failing = guard.spans.filter((span) => span.state === 'unguarded' && span.to > now - length);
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
    unguardedMs: failing.length === 0 ? 0 : covered(widen([], splitSpans(failing, report.watched)), now - length, now),
    row: rowKey(project, guard),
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
