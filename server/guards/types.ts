import type { GuardDetail, ProjectFinding } from '../../shared/guard.ts';
import type { Setup } from '../claude/types.ts';
import type { Sandbox } from '../probe/sandbox.ts';
import type { Expectation, Target } from '../probe/types.ts';
import type { Db } from '../store/database.ts';

/** What probing works with. */
export interface Workbench {
  db: Db;
  sandbox: Sandbox;
}

/** A hook in a project, with the id that it keeps through edits. */
export interface Subject extends Target {
  id: string;
  name: string;
  /** Changes when anything changes that a probe's result could depend on. */
  fingerprint: string;
  /** The same but for the project, for a hook that is alike in all of them. */
  likeness: string | null;
  /** Changes when the command or one of its files does. */
  contentHash: string;
  /** When its settings entry or files last changed. */
  changedAt: number;
  /** It had no sign of being a guard when its script could last be read. */
  wasHelper: boolean;
}

/** What is on disk for one project right now. Taking it runs nothing. */
export interface Inventory {
  setup: Setup;
  subjects: Subject[];
  expectations: Expectation[];
  /** Expectation files that could not be understood. */
  expectationErrors: { file: string; cause: string }[];
  /** The files that hooks have been seen in, now or before. */
  hookFiles: Set<string>;
  /** Take the inventory again when one of these files or folders changes, appears or goes. */
  watchPaths: string[];
}

/** How a project stands. */
export interface Assessment {
  guards: GuardDetail[];
  helpers: GuardDetail[];
  findings: ProjectFinding[];
}
