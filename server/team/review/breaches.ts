import { groupBy } from '../../../shared/group-by.ts';
import type { Breach, TeamMachine } from '../../../shared/team.ts';
import { compareVersions } from '../../claude/versions.ts';
import { perObject } from '../../probe/memo.ts';
import { foldName, type NamedGuard, type Policy } from '../policy.ts';
import type { ReportGuard, ReportProject } from '../report/format.ts';
import { isHeard, type Member } from './machines.ts';
import { Remarks } from './remarks.ts';

type Problem = [kind: Breach['kind'], message: string];

export function findBreaches(policy: Policy, machines: TeamMachine[], members: Member[]): Breach[] {
  const breaches = new Remarks<Breach['kind']>();
  const roster = policy.roster && new Set(policy.roster.map(foldName));
  // A machine that was set up afresh leaves a quiet report behind under the same name.
  const heardNames = new Set(machines.filter(isHeard).map((machine) => foldName(machine.name)));
  for (const machine of machines) {
    const name = foldName(machine.name);
    if (heardNames.has(name) || roster?.has(name) === false) continue;
    breaches.add('not-heard-from', 'Not heard from, so it cannot be shown to meet the policy.', machine.id);
  }
  const required = (policy.requiredGuards ?? []).map((entry) => ({
    selector: selectorOf(entry),
    homes: new Set<string>(),
  }));
  // A guard's homes are the projects that have it as their own on any machine.
  for (const project of members.flatMap(({ report }) => report.projects))
    for (const { selector, homes } of required)
      if (selector.guardsIn(project).some((guard) => !guard.machineWide)) homes.add(project.key);
  const mustClose = Array.isArray(policy.mustFailClosed) ? policy.mustFailClosed.map(selectorOf) : [];
  if (policy.mustFailClosed === true) mustClose.push(EVERY_GUARD);
  for (const { machine, report } of members.filter((member) => isHeard(member.machine))) {
    const problems = [
      ...required.flatMap(({ selector, homes }) => requiredProblems(selector, homes, report.projects)),
      ...mustClose.flatMap((selector) => failClosedProblems(selector, report.projects)),
      ...report.projects.flatMap((project) => launchProblems(policy, project)),
    ];
    for (const [kind, message] of problems) breaches.add(kind, message, machine.id);
  }
  return breaches.list();
}

/** The guards and projects that an entry of the policy names. */
interface Selector {
  title: string;
  namesProject: boolean;
  hasProject(project: ReportProject): boolean;
  guardsIn(project: ReportProject): ReportGuard[];
}

const EVERY_GUARD: Selector = {
  title: '',
  namesProject: false,
  hasProject: () => true,
  guardsIn: ({ guards }) => guards,
};

const guardsByStem = perObject(({ guards }: ReportProject) => groupBy(guards, ({ name }) => stem(name)));

function stem(name: string): string {
  return foldName(name).replace(/\.[a-z]{1,4}$/, '');
}

function selectorOf(entry: NamedGuard): Selector {
  const { name, project } = typeof entry === 'string' ? { name: entry, project: undefined } : entry;
  const wanted = stem(name);
  return {
    title: name,
    namesProject: project !== undefined,
    hasProject: (other) => project === undefined || foldName(other.name) === foldName(project),
    guardsIn: (other) => guardsByStem(other).get(wanted) ?? [],
  };
}

function requiredProblems(selector: Selector, homes: Set<string>, projects: ReportProject[]): Problem[] {
  const problem = (what: string): Problem => ['required-guard', `${selector.title} is required, but ${what}.`];
  const holders = projects.filter((project) => selector.guardsIn(project).length > 0);
  if (!selector.namesProject && holders.length === 0) return [problem('is missing')];
  // One project's own guard is not expected in the machine's other projects.
  const everywhere =
    selector.namesProject || holders.some((project) => selector.guardsIn(project).some((guard) => guard.machineWide));
  return projects
    .filter((project) => selector.hasProject(project) && (everywhere || homes.has(project.key)))
    .flatMap((project) => {
      const states = selector.guardsIn(project).map((guard) => guard.state);
      if (states.length === 0) return [problem(`is missing in ${project.name}`)];
      if (states.includes('unguarded')) return [problem(`is letting calls through in ${project.name}`)];
      return states.every((state) => state === 'off') ? [problem(`is turned off in ${project.name}`)] : [];
    });
}

function failClosedProblems(selector: Selector, projects: ReportProject[]): Problem[] {
  return projects.filter(selector.hasProject).flatMap((project) =>
    selector
      .guardsIn(project)
      .filter((guard) => guard.state !== 'off' && guard.failMode !== 'closed')
      .map((guard): Problem => {
        const title = guard.machineWide ? guard.name : `${guard.name} in ${project.name}`;
        const but = guard.failMode === 'open' ? 'lets calls through when it breaks' : 'that has not been tested';
        return ['must-fail-closed', `${title} must fail closed, but ${but}.`];
      }),
  );
}

function launchProblems({ leastVersion, allowManagedHooksOnly }: Policy, project: ReportProject): Problem[] {
  const problems: Problem[] = [];
  if (leastVersion && compareVersions(project.claudeVersion ?? '0.0.0', leastVersion) < 0) {
    const found = project.claudeVersion ? `${project.claudeVersion} is in use` : 'the version in use is not known';
    problems.push(['least-version', `Claude Code must be ${leastVersion} or later, but ${found}.`]);
  }
  if (allowManagedHooksOnly && !project.allowManagedHooksOnly) {
    problems.push(['managed-hooks-only', 'Managed settings must set allowManagedHooksOnly, but do not.']);
  }
  return problems;
}
