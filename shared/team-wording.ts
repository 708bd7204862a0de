import type { IncidentKind } from './incident.ts';
import { isBroken, STATE_LABELS, type State } from './states.ts';
import type { CellStatus, Figures, GridRow, MachineStatus, Remark, Review, TeamFinding, TeamMachine } from './team.ts';
import { count, duration } from './wording.ts';

export const CELL_LABELS: Record<CellStatus, string> = {
  ...STATE_LABELS,
  missing: 'Missing',
  'not-heard-from': 'Not heard from',
};

/** Each machine status's words, and the cell whose colour and shape it takes. */
export const MACHINE_LOOKS: Record<MachineStatus, { label: string; like: CellStatus }> = {
  failing: { label: 'Failing now', like: 'unguarded' },
  'not-heard-from': { label: CELL_LABELS['not-heard-from'], like: 'not-heard-from' },
  'no-guards': { label: 'No guards', like: 'missing' },
  'lacks-guards': { label: 'Lacks a guard', like: 'missing' },
  unproven: { label: STATE_LABELS.unproven, like: 'unproven' },
  'at-risk': { label: STATE_LABELS['at-risk'], like: 'at-risk' },
  protected: { label: STATE_LABELS.protected, like: 'protected' },
};

const INCIDENT_TITLES: Record<IncidentKind, string> = {
  'folder-moved': 'A hooks folder moved',
  'settings-dropped': 'A settings file stopped loading',
  'hooks-off': 'Hooks were switched off',
  'guard-broken': 'A guard broke',
  'lock-out': 'A guard refused harmless calls',
  'guard-removed': 'A guard was removed',
  'guard-weakened': 'A guard was weakened',
  'expectation-unmet': 'An expectation was not met',
  'fail-open-notices': 'Calls ran after a guard failed',
};

/** A later release may report a kind that this one has no words for. */
export function incidentTitle(kind: string): string {
  return Object.hasOwn(INCIDENT_TITLES, kind) ? INCIDENT_TITLES[kind as IncidentKind] : kind;
}

export const FIGURES: { label: string; show(figures: Figures): string }[] = [
  { label: 'Time unguarded', show: ({ unguardedMs }) => (unguardedMs === 0 ? 'None seen' : duration(unguardedMs)) },
  { label: 'Incidents', show: (figures) => String(figures.incidents) },
  { label: 'Unchecked calls', show: (figures) => String(figures.uncheckedCalls) },
  { label: 'Time unobserved', show: ({ unobservedMs }) => (unobservedMs === 0 ? 'None' : duration(unobservedMs)) },
];

export const UNOBSERVED_NOTE =
  'Unobserved time, when a machine was asleep or guardwatch was not running, counts as neither good nor bad.';
export const FIGURES_NOTE = `Times are added up over machines. ${UNOBSERVED_NOTE}`;

export function periodLabels(days: number): { current: string; previous: string } {
  const length = days === 1 ? '24 hours' : `${days} days`;
  return { current: `Last ${length}`, previous: `The ${length} before` };
}

export function machinesNote(days: number): string {
  return `${periodLabels(days).current}, and the period before where it differs.`;
}

/** "was 4", or null if a figure reads the same in both periods. */
export function earlierFigure({ current, previous }: TeamMachine, show: (figures: Figures) => string): string | null {
  return show(previous) === show(current) ? null : `was ${show(previous).toLowerCase()}`;
}

export function lastHeard(machine: TeamMachine, now: number): string {
  if (machine.reportedAt === null) return 'Never';
  const age = now - machine.reportedAt;
  if (Math.abs(age) < 60_000) return 'Just now';
  return age > 0 ? `${duration(age)} ago` : `${duration(-age)} in the future`;
}

export function versionsOf(machine: TeamMachine): string {
  return machine.claudeVersions.join(', ') || 'Not known';
}

export function rowTitle(row: GridRow): string {
  return row.project === null ? row.name : `${row.name} in ${row.project}`;
}

/** "a", "a and b", "a, b, c and 4 more". */
export function listed(names: string[], most = 3): string {
  const shown = names.length > most + 1 ? [...names.slice(0, most), `${names.length - most} more`] : names;
  return shown.length < 2 ? shown.join('') : `${shown.slice(0, -1).join(', ')} and ${shown.at(-1)}`;
}

/** The titles of what is wrong with a guard or a machine, without what the user accepted. */
export function troubles(findings: TeamFinding[]): string[] {
  return [...new Set(findings.filter((f) => !f.accepted && f.severity !== 'info').map((f) => f.message))];
}

/** The lists of a review, in the order to read them, each with what to say when it is empty. */
export function remarkLists(review: Review): { title: string; remarks: Remark<string>[]; empty: string }[] {
  const policy = { title: 'Policy', remarks: review.breaches, empty: 'Every machine that reports meets the policy.' };
  const compared = review.machines.filter((machine) => machine.status !== 'not-heard-from').length;
  const drift = { title: 'Drift', remarks: review.drift, empty: `None among ${count(compared, 'machine')}.` };
  return [...(review.hasPolicy ? [policy] : []), ...(review.drift.length > 0 || compared > 1 ? [drift] : [])];
}

/** What is failing on a machine, or was when it was last heard from, one line for each cause. */
export function machineTroubles(machine: TeamMachine): string[] {
  const places = new Map<string, Set<string>>();
  const add = (titles: string[], place: string): void => {
    for (const title of titles) places.set(title, (places.get(title) ?? new Set<string>()).add(place));
  };
  const errors = (findings: TeamFinding[]): string[] => troubles(findings.filter((f) => f.severity === 'error'));
  for (const { name, state, lastReportedState, findings } of machine.guards) {
    if (lastReportedState && isBroken(lastReportedState)) add(['Failing at its last report'], name);
    if (isBroken(state)) add(errors(findings).length > 0 ? errors(findings) : [STATE_LABELS[state]], name);
  }
  for (const finding of machine.findings) add(errors([finding]), finding.project);
  return [...places].map(([title, names]) => `${title}: ${listed([...names])}`);
}

export const NO_CHANGES = 'Nothing has changed.';

const REMARK_LOOKS: Record<string, State | 'info'> = {
  'missing-guard': 'at-risk',
  'different-script': 'at-risk',
  'old-version': 'at-risk',
  'not-on-roster': 'info',
  changed: 'info',
  better: 'protected',
};

/** The colour and shape that a remark takes. Breaches, and changes for the worse, take the worst. */
export function remarkLook(kind: string): State | 'info' {
  return REMARK_LOOKS[kind] ?? 'unguarded';
}
