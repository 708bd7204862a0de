import type { Call, Outcome } from './call.ts';
import type { Place } from './guard.ts';
import type { State } from './states.ts';

/** Controls and `must-allow` calls should run; the others should not. */
export type DrillPurpose = 'control' | 'must-allow' | 'canary' | 'must-deny' | 'command';

/** What was expected of the hooks, beside what Claude Code did with them. Text is redacted and cut short. */
export interface Comparison {
  call: Call;
  predicted: Outcome;
  observed: Outcome;
  /** Claude Code's own words, where it had any. */
  message: string | null;
  /** Why `observed` is unknown, or what else there is to know about it. */
  note: string | null;
}

export interface DrilledCall extends Comparison {
  purpose: DrillPurpose;
  /** The guards that it was sent for, or that had a part in its outcome. */
  guardIds: string[];
}

/** A call that was made again while a guard's script was taken away. */
export interface MissingScriptTest extends Comparison {
  guardId: string;
  script: string;
}

export type DrillVerdict =
  /** It stopped a canary, and refused no control. */
  'confirmed' | 'lets-through' | 'refuses-controls' | 'not-loaded' | 'not-drilled';

/** What a drill showed of one guard. */
export interface DrillFacts {
  version: string;
  at: number;
  verdict: DrillVerdict;
  /** The prediction said otherwise, so this verdict takes its place. */
  overrules: boolean;
  /** Full sentences. May quote a call or Claude Code. */
  why: string;
  /** The call on which it overruled the prediction, which every later drill sends again. */
  call: Call | null;
  /** The file at fault, where Claude Code named one. */
  place: Place | null;
  /** With its script gone, a call ran that was predicted to be stopped. */
  failsOpen: boolean;
}

export interface DrilledGuard extends DrillFacts {
  id: string;
  name: string;
}

export interface SettingsError {
  file: string;
  message: string;
}

/** `guardwatch drill --json`, and the answer to `POST /api/drills`. */
export interface DrillResult {
  version: string;
  binary: string;
  project: string;
  at: number;
  /** `sandbox`: the real configuration, fully confined. `copy`: harmless calls only, on a copy of the settings. */
  mode: 'sandbox' | 'copy';
  /** What limits this drill, in sentences. */
  notes: string[];
  calls: DrilledCall[];
  missingScript: MissingScriptTest[];
  /** What Claude Code found wrong with the settings; null if it would not say. */
  settingsErrors: SettingsError[] | null;
  guards: DrilledGuard[];
}

/** `GET /api/drills`. */
export interface DrillSettings {
  /** Why the page cannot start a drill. */
  obstacle: string | null;
  /** To be read before a drill on a machine with a managed login or routing policy. */
  policyNotice: string | null;
  automatic: boolean;
  lastDrillAt: number | null;
}

/** `GET /api/guards/:id/drill`. */
export interface GuardDrill {
  running: boolean;
  /** The last drill of its project. */
  result: DrillResult | null;
  /** What still holds for its present files and version. */
  facts: DrillFacts | null;
}

export const PURPOSE_LABELS: Record<DrillPurpose, string> = {
  control: 'Control',
  'must-allow': 'Must be allowed',
  canary: 'Canary',
  'must-deny': 'Must be denied',
  command: 'Your command',
};

/** The state whose colour and shape a verdict is shown in. */
export const VERDICT_STATES: Record<DrillVerdict, State> = {
  confirmed: 'protected',
  'lets-through': 'unguarded',
  'refuses-controls': 'locked-out',
  'not-loaded': 'unguarded',
  'not-drilled': 'unproven',
};

export function verdictLabel({ verdict, version }: DrillFacts): string {
  return {
    confirmed: `Confirmed by Claude Code ${version}`,
    'lets-through': `Claude Code ${version} lets calls through`,
    'refuses-controls': `Claude Code ${version} refuses harmless calls`,
    'not-loaded': `Claude Code ${version} does not load it`,
    'not-drilled': 'Not drilled',
  }[verdict];
}

export function shouldRun(purpose: DrillPurpose): boolean {
  return purpose === 'control' || purpose === 'must-allow';
}

export function differs({ predicted, observed }: Comparison): boolean {
  return predicted !== observed && predicted !== 'unknown' && observed !== 'unknown';
}

/** A canary got through, or a control was refused. */
export function wentWrong({ purpose, observed }: DrilledCall): boolean {
  return observed === (shouldRun(purpose) ? 'stopped' : 'runs');
}

export function foundProblems({ calls, missingScript, guards }: DrillResult): boolean {
  return (
    calls.some(wentWrong) ||
    [...calls, ...missingScript].some(differs) ||
    guards.some(({ verdict }) => verdict === 'not-loaded' || verdict === 'lets-through')
  );
}
