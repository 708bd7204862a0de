import { lstatSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { statOf } from '../../claude/disk.ts';
import { isExecutable, isWithin, realPathOrNull } from '../paths.ts';
import { type Copy, type FileChange, intoCopy } from './protocol.ts';

/**
 * Builds a copy in which only `files` are real. The folders on the way to them hold links to everything else, so a
 * copy of a large project costs little.
 */
export function buildCopy(copy: Copy, files: FileChange[]): void {
  const opened = new Map<string, string>([['/', '/']]);
  const isCopied = (path: string): boolean => copy.roots.some((root) => isWithin(path, root));
  const clear = (path: string): void => {
    if (lstatSync(copy.folder + path, { throwIfNoEntry: false })) rmSync(copy.folder + path, { force: true });
  };

  /** A link that stays within the copy stays a link, so that scripts which resolve it find their neighbours. */
  function followLink(path: string): string | null {
    const real = realPathOrNull(path);
    if (real === null || real === path || !isCopied(real)) return null;
    clear(path);
    symlinkSync(copy.folder + real, copy.folder + path);
    return real;
  }

  /** Makes the folder a real one in the copy, and returns where its content lives. */
  function open(folder: string): string {
    const known = opened.get(folder);
    if (known) return known;
    const path = join(open(dirname(folder)), basename(folder));
    const place = opened.get(path) ?? create(path);
    opened.set(folder, place).set(path, place);
    return place;
  }

  function create(path: string): string {
    const real = followLink(path);
    if (real) return open(real);
    clear(path);
    mkdirSync(copy.folder + path);
    const entries = isCopied(path) && statOf(path)?.isDirectory() ? readdirSync(path) : [];
    for (const entry of entries) symlinkSync(join(path, entry), join(copy.folder, path, entry));
    return path;
  }

  function place(file: FileChange): void {
    const path = join(open(dirname(file.path)), basename(file.path));
    const real = file.text === null ? null : followLink(path);
    if (real) {
      place({ ...file, path: real });
      return;
    }
    clear(path);
    if (file.text === null) return;
    const mode = (file.executable ?? isExecutable(path)) ? 0o755 : 0o644;
    writeFileSync(
      copy.folder + path,
      file.text === undefined ? rewritten(readFileSync(path), copy) : intoCopy(file.text, copy),
      { mode },
    );
  }

  mkdirSync(copy.folder, { recursive: true });
  for (const root of copy.roots) open(statOf(root)?.isFile() ? dirname(root) : root);
  for (const file of files) place(file);
}

function rewritten(bytes: Buffer, copy: Copy): Buffer | string {
  return bytes.includes(0) ? bytes : intoCopy(bytes.toString(), copy);
}
