import type { Span } from '../../../shared/status.ts';
import { DAY, MINUTE } from '../../../shared/time.ts';
import { realPathOf } from '../../claude/disk.ts';
import type { Db } from '../../store/database.ts';
import { lastHeartbeat, readSpans } from '../../store/history.ts';
import { recentIncidents } from '../../store/incidents.ts';
import { countUncheckedOnDay } from '../../store/notices.ts';
import { pace } from '../../transcripts/pace.ts';
import type { MachineIdentity } from '../identity.ts';
import { type AssessedProject, describeProject } from './describe.ts';
import { HISTORY_LENGTH, REPORT, type Report, type ReportGuard, type ReportProject } from './format.ts';
import { type Interval, joinSpans, wasWatched, widen } from './history.ts';
import { identifyProject, type ProjectIdentity } from './project-identity.ts';

/** Shared out among the guards, so that flapping cannot grow a report past what a review reads. */
const MOST_SPANS = 30_000;
const MOST_INCIDENTS = 1000;

export interface ReportSource {
  db: Db;
  projects(): Promise<AssessedProject[]>;
  /** Project identities by folder, kept so that git is not asked for every report. */
  identities: Map<string, ProjectIdentity>;
}

export async function describeProjects({ projects, identities }: ReportSource): Promise<ReportProject[]> {
  const described: ReportProject[] = [];
  for (const project of await projects()) {
    const { project: folder, machine } = project.inventory.setup.launch;
    const identity = identities.get(folder) ?? (await identifyProject(folder, realPathOf(machine.home)));
    identities.set(folder, identity);
    described.push({ ...identity, ...describeProject(project) });
    await pace();
  }
  return described;
}

export async function buildReport(source: ReportSource, machine: MachineIdentity): Promise<Report> {
  const { db } = source;
  const projects = await describeProjects(source);
  const now = Date.now();
  const guards = projects.flatMap((project) => project.guards);
  const incidents = recentIncidents(db, now - HISTORY_LENGTH)
    .sort((a, b) => Number(b.open) - Number(a.open) || b.openedAt - a.openedAt)
    .slice(0, MOST_INCIDENTS)
    .map(({ id, kind, guardIds, openedAt, resolvedAt }) => ({ id, kind, guardIds, openedAt, resolvedAt }));
  // Removing a broken guard must not erase the time for which it was broken.
  const ids = [...new Set([...guards.map((guard) => guard.id), ...incidents.flatMap((each) => each.guardIds)])];
  const { watched, unguarded } = await addHistory(db, guards, ids, now);
  return {
    format: REPORT.format,
    version: REPORT.version,
    machine,
    writtenAt: now,
    projects,
    incidents,
    watched,
    unguarded,
    uncheckedCalls: await uncheckedByDay(db, ids, now),
  };
}

/** Fills in the guards' spans, and returns the machine's own times. */
async function addHistory(
  db: Db,
  guards: ReportGuard[],
  ids: string[],
  now: number,
): Promise<Pick<Report, 'watched' | 'unguarded'>> {
  const present = new Map(guards.map((guard) => [guard.id, guard]));
  let [watched, unguarded]: [Interval[], Interval[]] = [[], []];
  for (const id of ids) {
    const guard = present.get(id);
    const spans = readSpans(db, id, now - HISTORY_LENGTH, now);
    if (guard) guard.spans = [...spans, ...sinceHeartbeat(db, guard, now)];
    const all = guard?.spans ?? spans;
    watched = widen(watched, all.filter(wasWatched));
    unguarded = widen(
      unguarded,
      all.filter((span) => span.state === 'unguarded'),
    );
    await pace();
  }
  for (const guard of guards) {
    guard.spans = joinSpans(guard.spans, watched).slice(-Math.ceil(MOST_SPANS / guards.length));
    await pace();
  }
  return { watched, unguarded };
}

/** Stored history ends at the daemon's last heartbeat, so the change that a report is written for is not in it yet. */
function sinceHeartbeat(db: Db, { state, failMode }: ReportGuard, now: number): Span[] {
  const from = lastHeartbeat(db);
  return from < now && now - from < MINUTE ? [{ from, to: now, state, failMode, origin: 'observed' }] : [];
}

async function uncheckedByDay(db: Db, guardIds: string[], now: number): Promise<Report['uncheckedCalls']> {
  const days: Report['uncheckedCalls'] = [];
  for (let day = Math.floor((now - HISTORY_LENGTH) / DAY) * DAY; day <= now; day += DAY) {
    const count = countUncheckedOnDay(db, guardIds, day);
    if (count > 0) days.push({ day, count });
    await pace();
  }
  return days;
}
