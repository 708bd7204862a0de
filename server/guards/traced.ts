import { statOf } from '../claude/disk.ts';
import { readHookFile } from '../probe/anatomy/read-file.ts';
import type { Evidence } from '../probe/evidence.ts';
import { computedFiles } from '../probe/faults/computed-files.ts';
import { withTracedFiles } from '../probe/trace/traced-files.ts';
import type { Target } from '../probe/types.ts';

type Stamps = NonNullable<Evidence['tracedFiles']>;

const MOST_FILES = 100;

/** Those that the guard used `before` stay, so that one which has gone is seen to return. */
export function withFileStamps(target: Target, evidence: Evidence, before: Evidence | null): Evidence {
  const traced = withTracedFiles(target, evidence.trace).anatomy.files.slice(target.anatomy.files.length);
  const hashes: Stamps = Object.fromEntries(traced.map(({ path }) => [path, null]));
  // A shell may just as well write to a computed path, so a change of its content means nothing.
  const presences: Stamps = Object.fromEntries(computedFiles(target).map((path) => [path, true]));
  const stamps = Object.entries({ ...hashes, ...before?.tracedFiles, ...presences, ...hashes }).slice(0, MOST_FILES);
  return { ...evidence, tracedFiles: Object.fromEntries(stamps.map(([path, old]) => [path, stampOf(path, old)])) };
}

/** Null if a file that the guard was seen to use has changed since. */
export function ifStillTrue(evidence: Evidence | null): Evidence | null {
  const stamps = Object.entries(evidence?.tracedFiles ?? {});
  return stamps.every(([path, old]) => stampOf(path, old) === old) ? evidence : null;
}

function stampOf(path: string, like: Stamps[string]): Stamps[string] {
  return typeof like === 'boolean' ? Boolean(statOf(path)) : readHookFile(path).hash;
}
