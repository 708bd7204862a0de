import type { Call, Outcome } from './call.ts';
import type { Answer, Place, SourceKind } from './guard.ts';

export interface TriedHook {
  /** The guard's or helper's id. */
  id: string;
  name: string;
  event: string;
  matcher: string | null;
  source: SourceKind;
  place: Place;
  /** Redacted. */
  command: string;
  chosen: boolean;
  /** Why it was not chosen, why it could not be asked, or what its answer means. */
  explanation: string;
  answer: Answer | null;
}

/** `POST /api/try` and `guardwatch try --json`. */
export interface TryResult {
  outcome: Outcome;
  /** The outcome and its reason, in a sentence or two. */
  summary: string;
  call: Call;
  project: string;
  claudeVersion: string | null;
  hooks: TriedHook[];
}
