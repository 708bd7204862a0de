import { createHash } from 'node:crypto';
import { cachedByStat, statOf } from '../../claude/disk.ts';
import { readRegularFile } from '../../claude/files.ts';
import { isExecutable } from '../paths.ts';
import type { HookFile } from '../types.ts';

type Content = Pick<HookFile, 'error' | 'executable' | 'hash' | 'text'>;

const MOST_TEXT_BYTES = 2 * 1024 * 1024;
const MOST_HASHED_BYTES = 16 * 1024 * 1024;

export function sha256(data: string | Buffer): string {
  return createHash('sha256').update(data).digest('hex');
}

/** Cached, since a user-level script is read for every project. */
export const readHookFile: (path: string) => Content = cachedByStat((path) => {
  const { bytes, error } = readRegularFile(path, MOST_HASHED_BYTES);
  const executable = isExecutable(path);
  if (error === 'too-large') return { error: null, executable, hash: sha256(`${statOf(path)?.mtimeMs}`), text: '' };
  if (!bytes) return { error, executable: false, hash: null, text: '' };
  const isText = bytes.length <= MOST_TEXT_BYTES && !bytes.includes(0);
  return { error: null, executable, hash: sha256(bytes), text: isText ? bytes.toString() : '' };
});
