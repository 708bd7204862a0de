import { readHookFile } from '../probe/anatomy/read-file.ts';
import type { Evidence } from '../probe/evidence.ts';
import { withTracedFiles } from '../probe/trace/traced-files.ts';
import type { Target } from '../probe/types.ts';

const MOST_FILES = 100;

/** Those that the guard used `before` stay, so that one which has gone is seen to return. */
export function withTracedHashes(target: Target, evidence: Evidence, before: Evidence | null): Evidence {
  const traced = withTracedFiles(target, evidence.trace).anatomy.files.slice(target.anatomy.files.length);
  const paths = [...traced.map(({ path }) => path), ...Object.keys(before?.tracedFiles ?? {})].slice(0, MOST_FILES);
  return { ...evidence, tracedFiles: Object.fromEntries(paths.map((path) => [path, readHookFile(path).hash])) };
}

/** Null if a file that the guard was seen to use has changed since. */
export function ifStillTrue(evidence: Evidence | null): Evidence | null {
  const traced = Object.entries(evidence?.tracedFiles ?? {});
  return traced.every(([path, hash]) => readHookFile(path).hash === hash) ? evidence : null;
}
