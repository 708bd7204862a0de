import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { State } from '../../shared/states.ts';
import type { Span } from '../../shared/status.ts';
import { DAY, HOUR, MINUTE } from '../../shared/time.ts';
import { digest } from './digest.ts';
import { readTeamFolder } from './folder.ts';
import { POLICY_FILE, type Policy } from './policy.ts';
import { writeReport } from './report/file.ts';
import { HISTORY_LENGTH, REPORT, type Report, type ReportGuard } from './report/format.ts';
import { type Interval, splitSpans, widen } from './report/history.ts';
import { reviewTeam } from './review/review.ts';
import { writeSignOff } from './sign-off.ts';

/** Times are how long ago. */
interface Outage {
  kind: 'folder-moved' | 'guard-broken';
  guards: string[];
  began: number;
  ended?: number;
  uncheckedCalls: number;
}

interface SampleMachine {
  name: string;
  reported: number;
  /** Guard names by project. Those of the project '' apply in every one. */
  guards: Record<string, string[]>;
  old?: boolean;
  edited?: { guard: string; when: number };
  outages?: Outage[];
}

const BILLING = ['block-force-push.sh', 'protect-env.py', 'no-prod-deploy.sh'];
const USUAL = {
  '': ['block-rm-rf.sh'],
  'billing-api': BILLING,
  storefront: ['block-publish.sh', 'protect-lockfile.js'],
};

const MACHINES: SampleMachine[] = [
  {
    name: 'laptop-1',
    reported: 12 * MINUTE,
    guards: USUAL,
    outages: [
      { kind: 'guard-broken', guards: ['protect-env.py'], began: 240 * HOUR, ended: 239 * HOUR, uncheckedCalls: 4 },
    ],
  },
  {
    name: 'laptop-2',
    reported: 3 * MINUTE,
    guards: USUAL,
    outages: [{ kind: 'folder-moved', guards: BILLING, began: 5 * HOUR, uncheckedCalls: 37 }],
  },
  { name: 'laptop-3', reported: 41 * MINUTE, guards: { '': USUAL[''], 'billing-api': BILLING }, old: true },
  {
    name: 'laptop-4',
    reported: 25 * MINUTE,
    guards: { ...USUAL, storefront: ['block-publish.sh'] },
    edited: { guard: 'block-force-push.sh', when: 2 * DAY },
  },
  { name: 'laptop-5', reported: 5 * DAY, guards: USUAL },
];

const POLICY: Policy = {
  roster: MACHINES.map(({ name }) => name),
  requiredGuards: ['block-rm-rf.sh', { name: 'block-force-push.sh', project: 'billing-api' }],
  leastVersion: '2.1.295',
};

/** Five made-up machines, a policy, and a sign-off from a week ago. */
export async function writeSampleTeam(folder: string, now: number): Promise<void> {
  await mkdir(folder, { recursive: true });
  await writeFile(join(folder, POLICY_FILE), `${JSON.stringify(POLICY, null, 2)}\n`);
  for (const machine of MACHINES) await writeReport(folder, sampleReport({ ...machine, reported: 7 * DAY }, now));
  const lastWeek = reviewTeam(await readTeamFolder(folder), 7, now - 7 * DAY);
  await writeSignOff(folder, lastWeek, 'laptop-1', 'Sample review. laptop-3 is to update Claude Code.');
  for (const machine of MACHINES) await writeReport(folder, sampleReport(machine, now));
}

export function sampleReport(machine: SampleMachine, now: number): Report {
  const writtenAt = now - machine.reported;
  const outages = (machine.outages ?? []).filter((outage) => outage.began > machine.reported);
  const { '': everywhere = [], ...own } = machine.guards;
  const projects = Object.entries(own).map(([name, guards]) => ({
    key: digest(name),
    name,
    claudeVersion: machine.old ? '2.1.287' : '2.1.358',
    allowManagedHooksOnly: false,
    findings: [],
    guards: [...everywhere, ...guards].map((guard) => sampleGuard({ ...machine, outages }, name, guard, now)),
  }));
  const guards = projects.flatMap((project) => project.guards);
  // Awake for nine hours of each day.
  const watched = Array.from(
    { length: 90 },
    (_, day): Interval => [writtenAt - day * DAY - 9 * HOUR, writtenAt - day * DAY],
  ).reverse();
  const failing = guards.flatMap(({ spans }) => spans.filter((span) => span.state === 'unguarded'));
  return {
    format: REPORT.format,
    version: REPORT.version,
    machine: { id: digest(machine.name), name: machine.name },
    writtenAt,
    projects,
    incidents: outages.map(({ kind, began, ended, guards: names }) => ({
      id: digest(`${machine.name} ${began}`),
      kind,
      guardIds: guards.filter(({ name }) => names.includes(name)).map(({ id }) => id),
      openedAt: now - began,
      resolvedAt: ended === undefined ? null : now - ended,
    })),
    watched,
    unguarded: widen([], splitSpans(failing, watched)),
    uncheckedCalls: outages.map(({ began, uncheckedCalls }) => ({
      day: Math.floor((now - began) / DAY) * DAY,
      count: uncheckedCalls,
    })),
  };
}

function sampleGuard(machine: SampleMachine, project: string, name: string, now: number): ReportGuard {
  const { reported, old, edited, outages = [] } = machine;
  const failMode = old ? 'open' : 'closed';
  const usual = old ? 'at-risk' : 'protected';
  const spans: Span[] = [];
  const lasted = (state: State, until: number): void => {
    const from = spans.at(-1)?.to ?? now - HISTORY_LENGTH;
    const mode = state === 'unguarded' ? 'open' : failMode;
    if (now - until > from) spans.push({ from, to: now - until, state, failMode: mode, origin: 'sample' });
  };
  for (const { began, ended = reported } of outages.filter((outage) => outage.guards.includes(name))) {
    lasted(usual, began);
    lasted('unguarded', ended);
  }
  lasted(usual, reported);
  const broken = spans.at(-1)?.state === 'unguarded';
  const machineWide = machine.guards['']?.includes(name) ?? false;
  return {
    id: digest(`${machine.name} ${project} ${name}`),
    name,
    event: 'PreToolUse',
    matcher: name.startsWith('protect') ? 'Write|Edit' : 'Bash',
    source: machineWide ? 'user' : 'project',
    machineWide,
    state: broken ? 'unguarded' : usual,
    failMode: broken ? 'open' : failMode,
    scriptHash: digest(edited?.guard === name && edited.when > reported ? `${name} edited` : name).slice(0, 12),
    findings: broken ? [{ rule: 'folder-moved', severity: 'error', title: 'Its folder moved', accepted: false }] : [],
    spans,
  };
}
