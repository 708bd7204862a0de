import { realPathOf, statOf } from '../claude/disk.ts';
import { installedCopies } from '../claude/installed.ts';
import type { Launch } from '../claude/types.ts';
import { findPrograms, isExecutable } from '../probe/paths.ts';

/** The copy of the version that the project is judged by, or else the `claude` that the user would start. */
export function installedBinary({ machine, version }: Pick<Launch, 'machine' | 'version'>): string | null {
  const copies = installedCopies(machine).filter(({ path }) => isExecutable(path));
  const [onPath] = findPrograms('claude', machine.env.PATH ?? '', '/');
  const binary = copies.find((copy) => copy.version === version)?.path ?? onPath ?? copies[0]?.path;
  return binary ? realPathOf(binary) : null;
}

export function namedBinary(path: string): string {
  if (!statOf(path)?.isFile()) throw new Error(`There is no Claude Code at ${path}: it is not a file.`);
  if (!isExecutable(path)) throw new Error(`Claude Code cannot be started from ${path}: the file is not executable.`);
  return realPathOf(path);
}

export const NOT_INSTALLED = 'Claude Code was not found: there is no `claude` on PATH or where its installers put it.';
