import { basename, dirname, join, resolve } from 'node:path';
import { realPathOf, statOf } from './disk.ts';
import { readRegularFile } from './files.ts';

export interface Repository {
  /** The top of the checkout that holds the folder. */
  root: string;
  /** The same, unless that is a linked worktree. */
  mainRoot: string;
}

/** The folder and all above it, nearest first. */
export function foldersUpFrom(folder: string): string[] {
  const parent = dirname(folder);
  return parent === folder ? [folder] : [folder, ...foldersUpFrom(parent)];
}

export function repositoryOf(folder: string): Repository | null {
  const root = foldersUpFrom(folder).find((candidate) => statOf(join(candidate, '.git')));
  return root ? { root, mainRoot: mainCheckoutOf(root) ?? root } : null;
}

/** A linked worktree's `.git` names a folder in the main repository, which must name the worktree in turn. */
function mainCheckoutOf(root: string): string | null {
  const pointer = /^gitdir:(.+)/.exec(textOf(join(root, '.git')))?.[1];
  if (!pointer) return null;
  const gitDir = resolve(root, pointer.trim());
  const commonDir = resolve(gitDir, textOf(join(gitDir, 'commondir')));
  const backLink = resolve(gitDir, textOf(join(gitDir, 'gitdir')));
  if (dirname(gitDir) !== join(commonDir, 'worktrees') || realPathOf(backLink) !== join(root, '.git')) return null;
  return realPathOf(basename(commonDir) === '.git' ? dirname(commonDir) : commonDir);
}

function textOf(file: string): string {
  return readRegularFile(file, 8192).bytes?.toString().trim() ?? '';
}
