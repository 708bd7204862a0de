import type { Call, Decision } from './call.ts';
import type { FailMode, Severity, State } from './states.ts';

// Times are milliseconds since 1970, and paths are absolute.

export type SourceKind = 'managed' | 'user' | 'project' | 'local' | 'plugin' | 'skill' | 'agent';
export type HookType = 'command' | 'http' | 'prompt' | 'agent' | 'mcp_tool' | 'mod';
export type Role = 'guard' | 'helper';

export interface Place {
  file: string;
  line: number | null;
}

export interface Finding {
  rule: string;
  severity: Severity;
  /** The rule's short name. Fixed text, so it is safe in alerts and team reports. */
  title: string;
  /** Consequence, cause, place and remedy in one text. */
  message: string;
  consequence: string;
  /** May quote redacted hook output or a call: keep it out of alerts and team reports. */
  cause: string;
  remedy: string;
  place: Place | null;
  /** Lines of a script to change by hand, with the change. */
  edit: { before: string; after: string } | null;
  /** The same for every finding that has the same cause, in any guard. */
  causeId: string;
  /** Other errors that this one explains. */
  symptoms: string[];
  /** It may follow from a change made on purpose, so it can be accepted with no reason given. */
  mayBeIntended?: true;
  /** An accepted finding stays listed, and no longer counts towards a state, an incident or an exit code. */
  accepted: { reason: string; at: number } | null;
}

/** A finding that belongs to no one guard. */
export interface ProjectFinding extends Finding {
  project: string;
}

/** One hook in one project. A user-level hook appears once for each project. */
export interface Guard {
  id: string;
  name: string;
  project: string;
  event: string;
  matcher: string | null;
  source: SourceKind;
  state: State;
  failMode: FailMode;
  findings: Finding[];
  role: Role;
  type: HookType;
  place: Place;
  /** Shared by the copies of one settings entry in different projects. */
  family: string;
  /** Why it has this state, in a sentence or two. May quote a call. */
  reason: string;
  /** It stops canaries by asking the user rather than by denying. */
  asksFirst: boolean;
  /** Its files have no finished probe yet, so its state may be about to change. */
  probing: boolean;
  lastProbeAt: number | null;
  /** Hash of its scripts' bytes, or of its command when it has none. The same on any machine. */
  scriptHash: string;
  /** The Claude Code version that it was judged by. */
  claudeVersion: string | null;
}

/** What a hook did with one call. Output is redacted and cut short. */
export interface Answer {
  decision: Decision;
  /** Set when Claude Code would count the run as failed, whatever the decision. */
  failure: 'cannot-start' | 'exit-code' | 'timeout' | 'bad-output' | 'http' | null;
  /** The exit code, or the HTTP status. */
  exitCode: number | null;
  stdout: string;
  stderr: string;
  durationMs: number;
  /** Set when guardwatch ended the run before Claude Code would have, so that the answer proves nothing. */
  cutShort: 'deadline' | 'output' | 'resources' | null;
}

export interface Trial {
  call: Call;
  purpose: 'control' | 'canary' | 'must-deny' | 'must-allow';
  answer: Answer;
}

export type FaultKind =
  | 'script-missing'
  | 'not-executable'
  | 'crash'
  | 'timeout'
  | 'broken-output'
  | 'program-missing'
  | 'package-missing'
  | 'file-missing'
  | 'server-down';

export interface FaultResult {
  kind: FaultKind;
  /** The program's or package's name or the file's path, where the fault has one. */
  subject: string | null;
  /** "jq is not installed". */
  label: string;
  result: 'stops' | 'lets-through' | 'not-staged';
  exitCode: number | null;
}

export interface GuardDetail extends Guard {
  /** The command or URL, redacted. */
  command: string;
  /** Its settings entry as indented JSON, redacted. */
  entry: string;
  /** The scripts that it runs and the files that they read. */
  files: string[];
  trials: Trial[];
  faults: FaultResult[];
  timeoutMs: number;
  probe: { typicalMs: number; sandboxed: boolean; path: string } | null;
  /** Why it counts as a guard or as a helper. */
  roleReason: string;
  roleChosenByUser: boolean;
  /** Nothing is known that it should block, so the user can help by naming something. */
  needsCanary: boolean;
  /** What the user said on its page that it should block. */
  expected: Call[];
}

export function counts(finding: Finding): boolean {
  return finding.accepted === null;
}

/** An error that has not been accepted. */
export function isError(finding: Finding): boolean {
  return finding.severity === 'error' && counts(finding);
}
