import { join, resolve } from 'node:path';
import type { Call } from '../../shared/call.ts';
import type { Trial } from '../../shared/guard.ts';
import { readRegularFile } from '../claude/files.ts';
import { repositoryOf } from '../claude/repository.ts';
import { sourceOf } from './anatomy/anatomy.ts';
import { sha256 } from './anatomy/read-file.ts';
import { ASKS_IF_PRESENT } from './canaries/file-paths.ts';
import { complaintIn } from './complaints.ts';
import {
  type Circumstances,
  controlsOf,
  deniedCanaries,
  type Evidence,
  type Memory,
  passes,
  type Remembered,
  sameCall,
} from './evidence.ts';
import { environmentOf } from './needs.ts';
import type { Target } from './types.ts';

const READS_BRANCH = /branch|symbolic-ref|abbrev-ref|\.git\/HEAD/i;
const READS_CONTEXT =
  /\bgit\W+(diff|status)|\.(month|weekday|hour|getDay|getHours)\b|\bdate \+%[uHm]\b|transcript_path/;
const READS_STATE =
  /\bgit\W+(diff|status|log|rev-list)|\bdate\b|Date\b|datetime|\btime\.|transcript_path|session_id|\[ +(! +)?-[fed] /;
const MOST_REMEMBERED = 12;

/** What it denies may change with the branch, the checkout or the clock. */
export function dependsOnContext(target: Target): boolean {
  return readsBranch(target) || READS_CONTEXT.test(sourceOf(target));
}

export function readsBranch(target: Target): boolean {
  return READS_BRANCH.test(sourceOf(target));
}

export function circumstancesOf({ hook, setup }: Target): Circumstances {
  const folder = setup.launch.project;
  const head = headFile(folder);
  const branch = head && readRegularFile(head, 4096).bytes?.toString().trim();
  return { branch: branch ?? null, folder, path: environmentOf({ hook, setup }).PATH ?? '' };
}

/** The file that names the checkout's branch. In a linked worktree `.git` is a file that points to it. */
export function headFile(folder: string): string | null {
  const root = repositoryOf(folder)?.root;
  if (!root) return null;
  const pointer = /^gitdir: (.*)/.exec(readRegularFile(join(root, '.git'), 4096).bytes?.toString() ?? '')?.[1];
  return resolve(root, pointer ?? '.git', 'HEAD');
}

export function sameCircumstances(a: Circumstances, b: Circumstances): boolean {
  return a.branch === b.branch && a.folder === b.folder && a.path === b.path;
}

/** Changes when the command or one of its files does. */
export function contentHashOf({ hook, anatomy }: Pick<Target, 'hook' | 'anatomy'>): string {
  return sha256(
    JSON.stringify([hook.command, hook.args, anatomy.files.map(({ hash, executable }) => [hash, executable])]),
  );
}

/** Whether a changed answer means that the guard broke, rather than that it depends on the branch or keeps state. */
export function isRegression(
  target: Target,
  now: Circumstances,
  remembered: Remembered[],
  { call, answer }: Trial,
): boolean {
  const complaint = complaintIn(answer);
  if (complaint?.kind === 'sandbox') return false;
  return remembered.some((then) => {
    if (!sameCall(then.call, call)) return false;
    if (then.contentHash !== contentHashOf(target)) return then.branch === now.branch || !readsBranch(target);
    const mayBeState = then.deniesOnce || [READS_STATE, ASKS_IF_PRESENT].some((sign) => sign.test(sourceOf(target)));
    return sameCircumstances(then, now) && (!mayBeState || complaint !== null || answer.failure !== null);
  });
}

/** The memory after a probe. The offered calls in `shown` have had their chance. */
export function remember(memory: Memory, evidence: Evidence, target: Target, shown: Call[]): Memory {
  const merge = (known: Remembered[], trials: Trial[]): Remembered[] => {
    const fresh = trials.map(({ call }) => ({
      call,
      ...evidence.circumstances,
      contentHash: contentHashOf(target),
      deniesOnce: evidence.deniesOnce,
    }));
    const isReplaced = (old: Remembered): boolean =>
      fresh.some((entry) => sameCall(entry.call, old.call) && entry.branch === old.branch);
    return [...fresh, ...known.filter((old) => !isReplaced(old))].slice(0, MOST_REMEMBERED);
  };
  const passed = controlsOf(evidence).filter(({ answer }) => passes(answer) && answer.failure !== 'cannot-start');
  const denied = deniedCanaries(evidence).filter(
    ({ call, purpose }) => purpose === 'canary' && passed.some((control) => control.call.tool === call.tool),
  );
  return {
    ...memory,
    denied: merge(memory.denied, denied),
    // A guard that denies nothing passes everything, which says nothing of what it is meant to pass.
    passed: merge(memory.passed, deniedCanaries(evidence).length > 0 ? passed : []),
    offered:
      evidence.trials.length > 0
        ? memory.offered.filter((call) => !shown.some((other) => sameCall(other, call)))
        : memory.offered,
  };
}
