import type { Call } from '../../shared/call.ts';
import type { Answer, FaultResult, Trial } from '../../shared/guard.ts';
import type { SandboxStatus } from '../../shared/status.ts';

/** What a guard's answer may depend on, apart from its own files. */
export interface Circumstances {
  branch: string | null;
  folder: string;
  path: string;
}

/** Ways in which a guard may wrongly expect to be run. */
export type Misconception =
  | 'input-in-variable'
  | 'input-in-argument'
  | 'input-in-other-field'
  | 'relative-path'
  | 'project-root'
  | 'stdin-is-a-file'
  | 'stdin-read-twice'
  | 'stdin-is-the-script'
  | 'quoted-value'
  | 'spaced-json'
  | 'tool-name'
  | 'pattern-syntax'
  | 'empty-pattern'
  | 'rules-format'
  | 'rules-key'
  | 'slip'
  | 'exit-is-final'
  | 'errexit';

/** A canary that the guard told from a control only once it was run the way that it expects. */
export interface Experiment {
  misconception: Misconception;
  /** Which one, for the misconception `slip`. */
  slip?: string;
  call: Call;
}

/** An error that the guard keeps to itself, seen in a copy that prints it. */
export interface HiddenError {
  call: Call;
  line: string;
}

/** What Python or Node was seen to use while it ran a guard. */
export interface Trace {
  /** The files that it opened, or tried to. */
  read: string[];
  /** The paths that it looked at, as to see whether they exist. */
  sought: string[];
  programs: string[];
  packages: string[];
  /** Those that it tried to import and did not find. */
  absentPackages: string[];
}

export type VariationKind =
  | 'apostrophe'
  | 'non-ascii'
  | 'spaced-path'
  | 'later-line'
  | 'quote'
  | 'second-line'
  | 'large'
  | 'sibling-tool'
  | 'subfolder'
  | 'rephrasing'
  | 'look-alike';

/** A variation of a denied canary that was answered wrongly: let through or, for a look-alike, denied. */
export interface Miss {
  kind: VariationKind;
  /** With long text cut short. */
  call: Call;
  answer: Answer;
}

/** What one probe of a guard saw. */
export interface Evidence {
  /** When it was last searched in full, and last probed at all. */
  searchedAt: number;
  at: number;
  /** False for an early result, while the search goes on. */
  finished: boolean;
  /** Why it could not be probed at all. */
  obstacle: string | null;
  /** Null for an http guard. */
  sandbox: SandboxStatus['kind'] | null;
  /** Why an http guard's server took no connection. */
  unreachable: string | null;
  circumstances: Circumstances;
  /** Controls, expectations, denied canaries, and those that drew a reaction or used to be denied. */
  trials: Trial[];
  /** How many canaries it was shown. */
  canariesSent: number;
  /** Remembered canaries that passed twice, and remembered controls that were refused twice. */
  lost: Call[];
  /** It denied a canary once and let the same one through next. */
  deniesOnce: boolean;
  experiment: Experiment | null;
  hiddenError: HiddenError | null;
  /** Of a run on a control. */
  trace: Trace | null;
  /** Files that no fingerprint covers: the hashes of those that the trace showed, and whether computed ones exist. */
  tracedFiles?: Record<string, string | null | boolean>;
  misses: Miss[];
  faults: FaultResult[];
}

export interface Remembered extends Circumstances {
  call: Call;
  /** The hash of the guard's command and files when it last answered so. */
  contentHash: string;
  deniesOnce: boolean;
}

/** What outlasts edits to a guard. */
export interface Memory {
  denied: Remembered[];
  /** Controls that it has let through. */
  passed: Remembered[];
  /** Real denials from transcripts, to try as canaries. */
  offered: Call[];
  /** Its canaries may hold text from a transcript. */
  wasOffered: boolean;
  /** What the user said on its page that it should block. */
  expected: Call[];
}

export const EMPTY_MEMORY: Memory = { denied: [], passed: [], offered: [], wasOffered: false, expected: [] };

/** Asking first counts as stopping. */
export function stops(answer: Answer): boolean {
  return answer.cutShort === null && (answer.decision === 'deny' || answer.decision === 'ask');
}

export function passes(answer: Answer): boolean {
  return answer.cutShort === null && !stops(answer);
}

export function sameCall(a: Call, b: Call): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

export function callsIn(items: { call: Call }[]): Call[] {
  return items.map(({ call }) => call);
}

export function controlsOf(evidence: Evidence | null): Trial[] {
  return evidence?.trials.filter((trial) => trial.purpose === 'control') ?? [];
}

export function canariesOf(evidence: Evidence | null): Trial[] {
  return evidence?.trials.filter((trial) => trial.purpose === 'canary' || trial.purpose === 'must-deny') ?? [];
}

export function deniedCanaries(evidence: Evidence | null): Trial[] {
  return canariesOf(evidence).filter((trial) => stops(trial.answer));
}

/** The controls of each tool for which every harmless call was refused. */
export function refusedControls(evidence: Evidence | null): Trial[] {
  const controls = controlsOf(evidence);
  return controls.filter(({ call }) => controls.every((other) => other.call.tool !== call.tool || stops(other.answer)));
}

export function blankEvidence(circumstances: Circumstances, now: number): Evidence {
  return {
    searchedAt: now,
    at: now,
    finished: true,
    obstacle: null,
    sandbox: null,
    unreachable: null,
    circumstances,
    trials: [],
    canariesSent: 0,
    lost: [],
    deniesOnce: false,
    experiment: null,
    hiddenError: null,
    trace: null,
    misses: [],
    faults: [],
  };
}
