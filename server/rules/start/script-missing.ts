import { lstatSync, readlinkSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { namesIn, statOf } from '../../claude/disk.ts';
import { foldersUpFrom } from '../../claude/repository.ts';
import { scriptsOf } from '../../probe/anatomy/anatomy.ts';
import type { HookFile } from '../../probe/types.ts';
import { broken, works } from '../breakage.ts';
import type { Rule } from '../rule.ts';
import { code } from '../wording.ts';

/** Completes "The script ...". */
export function whyUnreadable({ path, error }: HookFile): string {
  if (error === 'not-a-file') return 'is not a regular file';
  if (error === 'ELOOP') return 'is a symlink that leads back to itself';
  if (error !== 'ENOENT' && error !== 'ENOTDIR') return `cannot be read (${error})`;
  const firstAbsent = foldersUpFrom(path).findLast((part) => !statOf(part)) ?? path;
  if (
    statOf(dirname(firstAbsent))?.isDirectory() &&
    lstatSync(firstAbsent, { throwIfNoEntry: false })?.isSymbolicLink()
  ) {
    return `is missing: ${firstAbsent === path ? 'it' : firstAbsent} is a dangling symlink to ${code(readlinkSync(firstAbsent))}, which does not exist`;
  }
  if (firstAbsent !== path) return `is missing: the folder ${code(firstAbsent)} does not exist`;
  const neighbours = namesIn(dirname(path)).filter((name) => name.toLowerCase().includes(basename(path).toLowerCase()));
  return `is missing: no such file exists${neighbours.length > 0 ? `, though ${neighbours[0]} does` : ''}`;
}

export const scriptMissing: Rule = {
  id: 'script-missing',
  title: 'Script is missing',
  helpersToo: true,
  check(context) {
    const scripts = scriptsOf(context);
    const absent = scripts.find(({ error }) => error !== null);
    // A launcher may try several places, or load an optional file.
    const hasAlternative =
      !context.anatomy.plain && scripts.some(({ error, interpreter }) => error === null && interpreter !== 'source');
    if (
      !absent ||
      works(context) ||
      (hasAlternative && !context.evidence?.trials.some(({ answer }) => answer.stderr.includes(absent.path)))
    )
      return null;
    const hidden =
      context.anatomy.plain || /-[xfe] |\|\|/.test(context.hook.command) === false
        ? ''
        : ' The command hides that by exiting 0 when the script is absent.';
    return broken(context, {
      cause: `The script ${code(absent.path)} ${whyUnreadable(absent)}.${hidden}`,
      remedy: 'Put the script back, or point the settings at where it is now.',
      key: statOf(dirname(absent.path)) ? absent.path : dirname(absent.path),
    });
  },
};
