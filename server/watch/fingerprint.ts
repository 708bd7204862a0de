import { createHash } from 'node:crypto';
import { type Dirent, readdirSync } from 'node:fs';
import { readRegularFile } from '../claude/files.ts';
import { type Entry, identityOf, type Trail } from './trail.ts';

/** Above this, a file's times and size must do. The hash only tells apart two writes in one tick of the clock. */
const MOST_HASHED_BYTES = 256 * 1024;

/** Differs whenever what a path leads to differs. For a folder, that means the names in it. */
export function fingerprintOf({ realPath, end }: Trail): string {
  const hash = createHash('sha256').update(`${realPath}\0${stampOf(end)}\0`);
  if (end.stats?.isDirectory()) hash.update(listFolder(realPath).reduce((names, { name }) => `${names}/${name}`, ''));
  if (end.stats?.isFile()) hash.update(readRegularFile(realPath, MOST_HASHED_BYTES).bytes ?? '');
  return hash.digest('base64');
}

/** The part of a fingerprint that one `lstat` gives. */
export function stampOf(entry: Entry): string {
  const { stats } = entry;
  if (!stats) return entry.error;
  return `${identityOf(entry)}:${stats.mode}${stats.isDirectory() ? '' : `:${stats.ctimeMs}:${stats.size}`}`;
}

/** Empty if it cannot be read. */
export function listFolder(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}
