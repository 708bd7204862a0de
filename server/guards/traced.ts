import { statOf } from '../claude/disk.ts';
import { readHookFile } from '../probe/anatomy/read-file.ts';
import type { Evidence } from '../probe/evidence.ts';
import { computedFiles } from '../probe/faults/computed-files.ts';
import { withTracedFiles } from '../probe/trace/traced-files.ts';
import type { Target } from '../probe/types.ts';

type Stamp = NonNullable<Evidence['tracedFiles']>[string];

const MOST_FILES = 100;

/** Those that the guard used `before` stay, so that one which has gone is seen to return. */
export function withFileStamps(target: Target, evidence: Evidence, before: Evidence | null): Evidence {
  const traced = withTracedFiles(target, evidence.trace).anatomy.files.slice(target.anatomy.files.length);
  // A shell may just as well write to a computed path, so only its presence counts.
  const stamps = [
    ...traced.map(({ path }) => [path, null] as const),
    ...computedFiles(target).map((path) => [path, true] as const),
    ...Object.entries(before?.tracedFiles ?? {}),
  ].slice(0, MOST_FILES);
  const tracedFiles: Record<string, Stamp> = {};
  for (const [path, like] of stamps) if (!(path in tracedFiles)) tracedFiles[path] = stampOf(path, like);
  return { ...evidence, tracedFiles };
}

/** Null if a file that the guard was seen to use has changed since. */
export function ifStillTrue(evidence: Evidence | null): Evidence | null {
  const stamps = Object.entries(evidence?.tracedFiles ?? {});
  return stamps.every(([path, old]) => stampOf(path, old) === old) ? evidence : null;
}

function stampOf(path: string, like: Stamp): Stamp {
  return typeof like === 'boolean' ? Boolean(statOf(path)) : readHookFile(path).hash;
}
