import { lstatSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { realPathOf, statOf } from '../claude/disk.ts';
import { readRegularFile } from '../claude/files.ts';
import type { FileChange, FileState } from '../store/repairs.ts';

/** Changes that are not written yet, by the real path of each file. */
export type Draft = ReadonlyMap<string, FileChange>;

/** A change to one file, as a function of what it holds by then. Null stands for no file. */
export interface Edit {
  path: string;
  change(file: FileState | null): FileState;
}

/** A repair that cannot be made, applied or undone, for a reason that the user can act on. */
export class Refusal extends Error {}

const MOST_BYTES = 2 * 1024 * 1024;

/** Null if there is no such file. */
export function readFileState(path: string): FileState | null {
  const read = readRegularFile(path, MOST_BYTES);
  if (read.bytes) return { bytes: read.bytes, mode: read.mode & 0o7777 };
  if (read.error === 'ENOENT') {
    if (lstatSync(path, { throwIfNoEntry: false })) throw new Refusal(`${path} is a symlink that leads nowhere.`);
    return null;
  }
  throw new Refusal(
    read.error === 'too-large' ? `${path} is larger than 2 MiB.` : `${path} cannot be read (${read.error}).`,
  );
}

export function sameState(a: FileState | null, b: FileState | null): boolean {
  return a && b ? a.mode === b.mode && a.bytes.equals(b.bytes) : a === b;
}

/** Where a file really is, or would be once created. Writing there leaves every symlink on the way as it is. */
export function resolveLinks(path: string): string {
  return statOf(path) || path === dirname(path) ? realPathOf(path) : join(resolveLinks(dirname(path)), basename(path));
}

export function draftedFile(draft: Draft, path: string): FileState | undefined {
  return draft.size > 0 ? draft.get(resolveLinks(path))?.after : undefined;
}

export function withEdits(draft: Draft, edits: Edit[]): Draft {
  const edited = new Map(draft);
  for (const edit of edits) {
    const path = resolveLinks(edit.path);
    const earlier = edited.get(path);
    const before = earlier ? earlier.before : readFileState(path);
    const after = edit.change(earlier?.after ?? before);
    if (sameState(before, after)) edited.delete(path);
    else edited.set(path, { path, before, after });
  }
  return edited;
}

/** What `later` changes beyond `earlier`. */
export function changesSince(earlier: Draft, later: Draft): FileChange[] {
  return [...later.values()]
    .map((change) => ({ ...change, before: earlier.get(change.path)?.after ?? change.before }))
    .filter(({ before, after }) => !sameState(before, after));
}

/** An edit to a file that must be there. */
export function editFile(path: string, change: (file: FileState) => Partial<FileState>): Edit {
  return {
    path,
    change(file) {
      if (!file) throw new Refusal(`${path} is gone.`);
      return { ...file, ...change(file) };
    },
  };
}
