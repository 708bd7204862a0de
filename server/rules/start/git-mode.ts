import { spawnSync } from 'node:child_process';
import { basename, dirname, join } from 'node:path';
import { cachedByStat } from '../../claude/disk.ts';
import { scriptsOf } from '../../probe/anatomy/anatomy.ts';
import { headFile } from '../../probe/memory.ts';
import type { Rule } from '../rule.ts';
import { code } from '../wording.ts';

/** By index file: git's listing of each folder asked about since the index last changed. */
const listings = cachedByStat(() => new Map<string, string[]>());

/** Tracked by git as a file that is not executable. */
export function lacksBitInGit(path: string): boolean {
  const folder = dirname(path);
  const head = headFile(folder);
  if (!head) return false;
  const byFolder = listings(join(dirname(head), 'index'));
  // A repository's own configuration could otherwise have git start a program.
  const list = (): string[] =>
    spawnSync('git', ['-c', 'core.fsmonitor=false', 'ls-files', '--stage', '-z', '--', ':(glob)*'], {
      cwd: folder,
      encoding: 'utf8',
      timeout: 2000,
    }).stdout?.split('\0') ?? [];
  const entries = byFolder.get(folder) ?? list();
  byFolder.set(folder, entries);
  return entries.some((entry) => entry.startsWith('100644') && entry.endsWith(`\t${basename(path)}`));
}

export const gitMode: Rule = {
  id: 'git-mode',
  title: 'Execute bit is missing in git',
  helpersToo: true,
  check(context) {
    const script = scriptsOf(context).find(
      ({ runDirectly, error, path }) => runDirectly && !error && lacksBitInGit(path),
    );
    if (!script) return null;
    return {
      severity: 'warning',
      consequence: 'In every fresh clone or worktree this hook cannot start.',
      cause: `git's index has ${code(script.path)} without its execute bit.`,
      remedy: `Run \`git update-index --chmod=+x ${basename(script.path)}\` in its folder, and commit.`,
      place: { file: script.path, line: null },
    };
  },
};
