import type { Guard } from './guard.ts';
import type { Severity, State } from './states.ts';

/** The lengths of a review's period, in days. Reports hold 90, so the period before always fits. */
export const PERIOD_DAYS = { usual: 7, longest: 45 } as const;
export const LONGEST_NOTE = 2000;
export const LONGEST_MACHINE_NAME = 80;

/** Worst first. */
export const MACHINE_STATUSES = [
  'failing',
  'not-heard-from',
  'no-guards',
  'lacks-guards',
  'unproven',
  'at-risk',
  'protected',
] as const;
export type MachineStatus = (typeof MACHINE_STATUSES)[number];

/** What the grid shows for one guard on one machine. Worst first. */
export const CELL_STATUSES = [
  'unguarded',
  'locked-out',
  'missing',
  'not-heard-from',
  'unproven',
  'at-risk',
  'protected',
  'off',
] as const;
export type CellStatus = (typeof CELL_STATUSES)[number];

export interface TeamFinding {
  rule: string;
  severity: Severity;
  /** The rule's fixed title. The cause stays on the machine that found it. */
  message: string;
  accepted: boolean;
}

export interface TeamGuard
  extends Pick<Guard, 'id' | 'name' | 'event' | 'matcher' | 'source' | 'failMode' | 'scriptHash' | 'claudeVersion'> {
  /** The project's name. Reports hold no paths. */
  project: string;
  /** Always `unproven` on a machine that has gone quiet. */
  state: State;
  findings: TeamFinding[];
  /** What a machine said before it went quiet; null for the others. */
  lastReportedState: State | null;
  /** Its time failing open in this period. */
  unguardedMs: number;
  /** The key of its row in the grid. */
  row: string;
}

export interface Figures {
  /** Time in which at least one guard was failing open. */
  unguardedMs: number;
  /** Time in which guardwatch was not running. It counts as neither good nor bad. */
  unobservedMs: number;
  incidents: number;
  uncheckedCalls: number;
}

interface TeamIncident {
  id: string;
  kind: string;
  guardIds: string[];
  openedAt: number;
  resolvedAt: number | null;
}

export interface TeamMachine {
  id: string;
  name: string;
  /** The name, with the start of the id if another machine has the same name. */
  label: string;
  status: MachineStatus;
  /** Null for a machine on the roster that has never reported. */
  reportedAt: number | null;
  claudeVersions: string[];
  guards: TeamGuard[];
  /** The keys of the rows that others have and it should have too. */
  lacks: string[];
  /** What belongs to no one guard. */
  findings: (TeamFinding & { project: string })[];
  /** Those that were open at some time in this period, newest first. */
  incidents: TeamIncident[];
  current: Figures;
  previous: Figures;
}

/** One guard, matched across machines. */
export interface GridRow {
  key: string;
  name: string;
  event: string;
  /** Null for a guard that applies in every project. */
  project: string | null;
}

/** One sentence about some machines, which are given by id. */
export interface Remark<Kind extends string> {
  kind: Kind;
  message: string;
  machines: string[];
}

export type Drift = Remark<'missing-guard' | 'different-script' | 'old-version' | 'not-on-roster'>;
export type Breach = Remark<
  | 'unreadable-policy'
  | 'not-heard-from'
  | 'required-guard'
  | 'must-fail-closed'
  | 'least-version'
  | 'managed-hooks-only'
>;
export type Change = Remark<'worse' | 'changed' | 'better'>;

export interface SkippedFile {
  file: string;
  reason: string;
  /** It may be the only report of a machine, which the review then leaves out. */
  mayHideMachine: boolean;
}

export interface Verdict {
  /** The state whose colour and shape it takes. */
  tone: State;
  /** A headline, with no full stop. */
  sentence: string;
  /** What else needs a look. */
  details: string[];
}

/** `guardwatch review --json`, and what the Team page and the exports show. */
export interface Review {
  /** Null when the review covers this machine alone. */
  folder: string | null;
  at: number;
  days: number;
  verdict: Verdict;
  /** No machine is failing and the policy is met. */
  passed: boolean;
  /** Worst first, as are the rows. */
  machines: TeamMachine[];
  rows: GridRow[];
  current: Figures;
  previous: Figures;
  drift: Drift[];
  hasPolicy: boolean;
  breaches: Breach[];
  skipped: SkippedFile[];
  lastSignOff: { at: number; by: string; note: string; changes: Change[] } | null;
  /** That reports are self-declared. */
  caveat: string;
}

/** `GET /api/team`. */
export type TeamView = { review: Review; problem: null } | { review: null; problem: string };

/** How the last attempt to send something ended. */
export interface Delivery {
  succeededAt: number | null;
  problem: string | null;
}

/** `GET /api/team/settings`. */
export interface TeamSettings {
  machineName: string;
  sharing: ({ folder: string; file: string } & Delivery) | null;
  /** The folder that the Team page shows instead of the shared one. */
  reviewFolder: string | null;
  metrics: Delivery | null;
}

export const EXPORT_FORMATS = ['html', 'csv', 'json'] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];
