import type { Call } from './call.ts';
import { count } from './wording.ts';

/** Worst first. */
export const NOTICE_KINDS = [
  'error',
  'timeout',
  'failed-blocked',
  'timeout-blocked',
  'async-error',
  'cancelled',
  'denied',
] as const;
export type NoticeKind = (typeof NOTICE_KINDS)[number];

/** What a notice meant for the call: the hook failed and did not stop it, failed and refused it, or said no. */
export const NOTICE_EFFECTS = ['failed-open', 'failed-closed', 'denied'] as const;
export type NoticeEffect = (typeof NOTICE_EFFECTS)[number];

export const EFFECT_OF: Record<NoticeKind, NoticeEffect> = {
  error: 'failed-open',
  timeout: 'failed-open',
  'async-error': 'failed-open',
  cancelled: 'failed-open',
  'failed-blocked': 'failed-closed',
  'timeout-blocked': 'failed-closed',
  denied: 'denied',
};

export const EFFECT_LABELS: Record<NoticeEffect, string> = {
  'failed-open': 'Failed, stopped nothing',
  'failed-closed': 'Failed and refused',
  denied: 'Denied',
};

/** What the guard answered when it was shown the call again. `unavailable`: the transcript no longer has the call. */
export type Replay = 'stopped' | 'passed' | 'no-answer' | 'unavailable';

/** A hook failure or denial that a transcript recorded. All text is redacted. */
export interface Notice {
  id: number;
  kind: NoticeKind;
  event: string;
  /** The hook's command as recorded, so perhaps its `statusMessage`. */
  command: string | null;
  toolUseId: string | null;
  toolCallRan: boolean | null;
  at: number;
  guardId: string | null;
  guardName: string | null;
  /** The folder that the session started in. */
  project: string | null;
  /** Fixed words for the kind of failure. */
  cause: string;
  /** The hook's stderr or its reason. */
  detail: string;
  exitCode: number | null;
  /** Only the parts of the input that name the call: a command, a path, a URL. */
  call: Call | null;
  permissionMode: string | null;
  /** Where the session was working at the time. */
  cwd: string | null;
  version: string | null;
  sessionId: string | null;
  replay: Replay | null;
}

/** `guardId` is `none` for what could not be attributed. */
export interface NoticeFilter {
  from?: number;
  to?: number;
  effect?: NoticeEffect;
  guardId?: string;
  projects?: string[];
  /** Only from transcripts under this folder. */
  root?: string;
  causeId?: string;
  search?: string;
}

/** The notices of one hook that have one cause. */
export interface NoticeGroup {
  causeId: string;
  count: number;
  firstAt: number;
  latest: Notice;
}

export interface NoticeBucket {
  from: number;
  counts: Record<NoticeEffect, number>;
}

/** `GET /api/notices/summary`. */
export interface NoticeSummary {
  /** The most recently seen first; `groupCount` says how many there are in all. */
  groups: NoticeGroup[];
  groupCount: number;
  totals: Record<NoticeEffect, number>;
  bucketMs: number;
  buckets: NoticeBucket[];
}

/** `GET /api/notices`. */
export interface NoticePage {
  notices: Notice[];
  total: number;
}

/** `GET /api/notices/unchecked`: one notice for each call, those that a guard would have stopped first. */
export interface UncheckedCalls extends NoticePage {
  stopped: number;
  bypassed: number;
  notReplayed: number;
}

export const READ_PROBLEMS = ['unreadable', 'corrupt', 'invalidText', 'long', 'unfinished', 'rewritten'] as const;
export type ReadProblem = (typeof READ_PROBLEMS)[number];

export const READ_PROBLEM_NAMES: Record<ReadProblem, string> = {
  unreadable: 'cannot be read',
  corrupt: 'corrupt lines',
  invalidText: 'invalid UTF-8',
  long: 'very long lines',
  unfinished: 'unfinished last line',
  rewritten: 'shrank or was replaced',
};

/** Singular and plural. */
const READ_PROBLEM_LABELS: Record<ReadProblem, [string, string]> = {
  unreadable: ['file or folder could not be read', 'files or folders could not be read'],
  corrupt: ['corrupt line was skipped', 'corrupt lines were skipped'],
  invalidText: ['line had bytes that are not UTF-8', 'lines had bytes that are not UTF-8'],
  long: ['very long line was read in part', 'very long lines were read in part'],
  unfinished: ['file ends in an unfinished line', 'files end in an unfinished line'],
  rewritten: ['file shrank or was replaced, and was read again', 'files shrank or were replaced, and were read again'],
};

export interface ReadReport {
  files: number;
  bytes: number;
  problems: Record<ReadProblem, number>;
  /** The first few files that had a problem. */
  troubled: { path: string; error: string | null; problems: ReadProblem[] }[];
  /** Transcripts from versions that wrote down no failures, so that their silence means nothing. */
  notRecorded: number;
}

/** A sentence for each thing that may have cost notices. */
export function describeProblems({ problems, notRecorded }: ReadReport): string[] {
  const found = READ_PROBLEMS.filter((name) => problems[name] > 0);
  const old = `Failures were not recorded in ${count(notRecorded, 'transcript')} from older versions of Claude Code.`;
  return [
    ...found.map((name) => `${count(problems[name], ...READ_PROBLEM_LABELS[name])}.`),
    ...(notRecorded ? [old] : []),
  ];
}

export const MOST_KEEP_DAYS = 36_500;

/** `GET /api/notices/import`. */
export interface ImportStatus extends ReadReport {
  folder: string;
  /** Null unless the first import of this run is still going. */
  progress: { done: number; total: number } | null;
  keepDays: number;
}

/** Fail-open notices of one guard with no day's pause, no sign that it worked and no change to it in between. */
export interface FailureRun {
  firstAt: number;
  count: number;
  latest: Notice;
  /** It is a single timeout. */
  oneOff: boolean;
  /** Its latest notice is less than a day old. */
  recent: boolean;
  /** It was over before guardwatch first read the transcripts. */
  beforeInstall: boolean;
}

/** A hook run that Claude Code took for a success: `lost-denial` printed a denial that was not understood. */
export type SuccessRemark = 'clean' | 'hidden-failure' | 'lost-denial';

/** What transcripts say of a guard's present files. */
export interface NoticeFacts {
  run: FailureRun | null;
  /** Successes of the last week that look wrong. */
  doubts: { remark: Exclude<SuccessRemark, 'clean'>; at: number; detail: string }[];
}
