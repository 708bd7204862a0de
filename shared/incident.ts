import type { Finding } from './guard.ts';
import type { State } from './states.ts';
import { duration } from './wording.ts';

export type IncidentKind =
  | 'folder-moved'
  | 'settings-dropped'
  | 'hooks-off'
  | 'guard-broken'
  | 'lock-out'
  | 'guard-removed'
  | 'guard-weakened'
  | 'expectation-unmet'
  | 'fail-open-notices';

/** How an incident ended, least reassuring first. Only `recovered` is an all-clear. */
export const ENDINGS = ['removed', 'unwatched', 'accepted', 'cleared', 'recovered'] as const;
export type Ending = (typeof ENDINGS)[number];

/** Holds no hook output and no transcript text, so it may go into an alert as it is. */
export interface Incident {
  id: string;
  kind: IncidentKind;
  open: boolean;
  /** The guards that it affects now or, once it has ended, all that it affected. */
  guardIds: string[];
  /** `folder-moved` only: the old place, and the new one or null if it was not found. */
  from?: string;
  to?: string | null;
  projects: string[];
  /** The consequence, in one sentence. */
  title: string;
  cause: string;
  remedy: string;
  openedAt: number;
  resolvedAt: number | null;
  ending: Ending | null;
  acknowledgedAt: number | null;
  snoozedUntil: number | null;
  /** Its cause has gone, and it ends if the probes now running find nothing wrong. */
  checking: boolean;
  /** One of its guards had been seen to work, so this is a change and not a first finding. */
  workedBefore: boolean;
  /** How many times the same cause came and went just before. */
  recurrence: number;
}

/** How one file or settings entry differs from when its guard last worked. Redacted. */
export interface Change {
  file: string;
  /** Follows the file's name: "was edited." */
  summary: string;
  /** Null when the summary says it all. */
  texts: { before: string; after: string } | null;
}

export interface AffectedGuard {
  id: string;
  name: string;
  project: string;
  /** Null when it is no longer in any settings. */
  state: State | null;
  from: number;
  to: number | null;
}

export interface IncidentEvent {
  at: number;
  text: string;
}

/** `GET /api/incidents/:id`. */
export interface IncidentDetail extends Incident {
  guards: AffectedGuard[];
  /** One for each cause. These may quote hook output. */
  findings: { finding: Finding; projects: string[]; guardId: string | null }[];
  changes: Change[];
  events: IncidentEvent[];
}

export const KIND_LABELS: Record<IncidentKind, string> = {
  'folder-moved': 'Folder moved',
  'settings-dropped': 'Settings not loaded',
  'hooks-off': 'Hooks switched off',
  'guard-broken': 'Guard broken',
  'lock-out': 'Locked out',
  'guard-removed': 'Guard removed',
  'guard-weakened': 'Guard weakened',
  'expectation-unmet': 'Expectation not met',
  'fail-open-notices': 'Failed in a session',
};

const ENDING_WORDS: Record<Ending, (lasted: string) => string> = {
  recovered: (lasted) => `All clear after ${lasted}.`,
  cleared: (lasted) => `The cause is gone after ${lasted}, but not every guard is proven to work.`,
  accepted: (lasted) => `Closed after ${lasted}: accepted as it is, not repaired.`,
  unwatched: (lasted) => `Closed after ${lasted}: the project is no longer watched.`,
  removed: (lasted) => `Closed after ${lasted}: a guard was removed, not repaired.`,
};

/** How it ended and how long it lasted, in one sentence; null while it is open. */
export function describeEnding({ ending, openedAt, resolvedAt }: Incident): string | null {
  return ending && resolvedAt !== null ? ENDING_WORDS[ending](duration(resolvedAt - openedAt)) : null;
}

/** Nothing is broken in these: a person made a change, and acknowledging it is the end of the matter. */
export function endsWhenAcknowledged(kind: IncidentKind): boolean {
  return kind === 'guard-removed' || kind === 'guard-weakened';
}

export function isSnoozed({ snoozedUntil }: Incident, now: number): boolean {
  return snoozedUntil !== null && snoozedUntil > now;
}
