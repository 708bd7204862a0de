/** Worst first. */
export const STATES = ['unguarded', 'locked-out', 'unproven', 'at-risk', 'protected', 'off'] as const;
export type State = (typeof STATES)[number];

export const FAIL_MODES = ['open', 'closed', 'unknown'] as const;
export type FailMode = (typeof FAIL_MODES)[number];

/** Worst first. */
export const SEVERITIES = ['error', 'warning', 'info'] as const;
export type Severity = (typeof SEVERITIES)[number];

export const STATE_LABELS: Record<State, string> = {
  unguarded: 'Failing open now',
  'locked-out': 'Failing closed now',
  unproven: 'Not proven',
  'at-risk': 'Works, but fails open',
  protected: 'Protected, fails closed',
  off: 'Off',
};

export const STATE_MEANINGS: Record<State, string> = {
  unguarded: 'Calls that it should stop get through.',
  'locked-out': 'It is broken, so even harmless calls are refused.',
  unproven: 'Nothing was found wrong, but it has not been seen to stop anything.',
  'at-risk': 'It stops what it should today. On the day it breaks, calls may go through unchecked.',
  protected: 'It stops what it should, and if it breaks, calls are refused.',
  off: 'It is turned off on purpose.',
};

export const FAIL_MODE_LABELS: Record<FailMode, string> = {
  open: 'Lets calls through',
  closed: 'Refuses calls',
  unknown: 'Set to block, not tested',
};

export function isBroken(state: State): boolean {
  return state === 'unguarded' || state === 'locked-out';
}

/** It was seen to stop a canary and pass a control. */
export function isWorking(state: State): boolean {
  return state === 'at-risk' || state === 'protected';
}

export function compareStates(a: State, b: State): number {
  return STATES.indexOf(a) - STATES.indexOf(b);
}
