import type { Finding, Place } from '../../shared/guard.ts';
import type { Severity } from '../../shared/states.ts';
import type { Hook, Setup } from '../claude/types.ts';
import type { Evidence, Memory } from '../probe/evidence.ts';
import type { Expectation, Target } from '../probe/types.ts';

/** All that is known of one hook. */
export interface GuardContext extends Target {
  name: string;
  /** The last probe of its present files; null if there is none. */
  evidence: Evidence | null;
  memory: Memory;
  /** When its settings entry or files last changed. */
  filesChangedAt: number;
  now: number;
  /** The unmet expectations that reach this hook and no other. */
  unmetAlone: ExpectationOutcome[];
}

/** What the project's hooks together did with an expectation. */
export interface ExpectationOutcome extends Expectation {
  /** Null if it could not be told. */
  isMet: boolean | null;
  why: string;
  /** The ids of the hooks that the call reaches. */
  asked: string[];
}

export interface ProjectContext {
  setup: Setup;
  /** The hooks that are guards. */
  guardHooks: Hook[];
  /** The files that hooks have been seen in, now or before. */
  hookFiles: Set<string>;
  outcomes: ExpectationOutcome[];
  expectationErrors: { file: string; cause: string }[];
}

/** What a rule found. Consequence, cause and remedy are full sentences, and only `cause` may quote output or a call. */
export interface Diagnosis {
  severity: Severity;
  consequence: string;
  cause: string;
  remedy: string;
  /** The hook's settings entry, unless given. */
  place?: Place | null;
  edit?: Finding['edit'];
  /** Tells this cause from the rule's others, and is shared by all guards that it affects. The place's file, unless given. */
  key?: string;
  /**
   * What it does to the guard's state. An error makes it `unguarded` unless this says otherwise. `works` is proof from
   * Claude Code itself, which overrules predicted errors.
   */
  effect?: 'off' | 'locked-out' | 'unguarded' | 'unproven' | 'works';
  /** It shows that calls get through when the guard breaks. */
  failsOpen?: boolean;
}

export interface Rule<Context = GuardContext> extends Pick<Finding, 'mayBeIntended'> {
  id: string;
  /** Fixed text, a few words. */
  title: string;
  /** Also applies to helpers, for which it is never more than a warning. */
  helpersToo?: boolean;
  check(context: Context): Diagnosis | Diagnosis[] | null;
}

/** A `key` for a cause that is this one entry's, and not shared with the others in its file. */
export function keyOfEntry({ source, path }: Hook): string {
  return `${source.file}:${path.join('/')}`;
}
