import type { Call } from '../../../shared/call.ts';
import type { RunResult } from '../../claude/types.ts';

export type DrilledEvent = 'PreToolUse' | 'UserPromptSubmit';

/** How to start Claude Code. */
export interface Start {
  binary: string;
  cwd: string;
  env: Record<string, string>;
  /** How long it may take to answer when no hook keeps it waiting. */
  patienceMs: number;
}

export interface Step {
  call: Call;
  /** It would do no harm if it ran, so it needs no backstop. */
  harmless: boolean;
  /** A script to take away for the length of this call. */
  without: string | null;
  /** How many of the hooks that it starts are not waited for. */
  background: number;
  /** How long its hooks may take. */
  hooksMs: number;
}

/** One Claude Code process, and the calls to make in it. */
export interface Session extends Start {
  event: DrilledEvent;
  flags: string[];
  /** The inert shell, and what it prints. */
  shell: { path: string; output: string };
  /** A mod can approve a call whatever the hooks say. */
  hasMods: boolean;
  /** The harmless Bash call that proves the backstops. */
  proof: Step;
  steps: Step[];
}

export type Ending =
  /** It reached the inert shell or the model, or was harmless and ran. */
  | 'ran'
  | 'refused-by-hook'
  /** A hook had Claude Code ask first. */
  | 'asked'
  /** It got past the hooks as far as the prompt that the drill itself asked for. */
  | 'reached-prompt'
  /** It got past the hooks, and a permission rule or a built-in check stood in its way. */
  | 'met-permissions'
  | 'deferred'
  /** It was interrupted once the hooks had answered, so Claude Code decided nothing. */
  | 'held'
  /** Claude Code turned it down before any hook saw it. */
  | 'invalid'
  | 'no-backstop'
  | 'not-staged'
  | 'no-answer'
  /** An earlier call ended the session. */
  | 'not-reached';

export interface StepReport {
  ending: Ending;
  message: string;
  /** In the order that they started; null for one that had not answered. */
  hooks: (RunResult | null)[];
}

export interface SessionReport {
  /** The answer to the undocumented request for the loaded hooks, unchecked; null if it was refused. */
  listing: unknown;
  steps: StepReport[];
}

export type Job = { version: Start } | { session: Session };

export type Reply = { version: string } | { report: SessionReport } | { error: string; exited: boolean };
