// No preload shows what a shell opens, so all that a computed path could stand for is taken away together.
import { basename, isAbsolute, join } from 'node:path';
import picomatch from 'picomatch/posix.js';
import type { Call } from '../../../shared/call.ts';
import { namesIn, statOf } from '../../claude/disk.ts';
import { surroundingsOf } from '../anatomy/anatomy.ts';
import { isStatic, mayHoldRules } from '../anatomy/used-files.ts';
import { rootsOf } from '../needs.ts';
import { isWithin, projectRootOf } from '../paths.ts';
import type { Target } from '../types.ts';
import { type Fault, missingFile } from './catalogue.ts';

const MOST_MATCHES = 500;
/** Each one multiplies the time that matching takes. */
const MOST_UNKNOWN_PARTS = 3;

export function computedFileFaults(target: Target, canaries: Call[]): Fault[] {
  // A guard may ask whether the call's own file exists.
  const inCanaries = new Set(JSON.stringify(canaries.map(({ input }) => input)).split(/[/\s"'\\]/));
  const isAtStake = (path: string): boolean => isOtherFile(path, target) && !inCanaries.has(basename(path));
  const computed = new Map(target.anatomy.computed.map(({ text, written }) => [text, written]));
  return [...computed].flatMap(([text, written]): Fault[] => {
    const patterns = patternsFor(text, target);
    const matches = [...new Set(patterns.flatMap(matchesOf))];
    const changes = matches.filter(isAtStake).map((path) => ({ path, text: null }));
    if (changes.length > 0) return [{ ...missingFile(written), changes }];
    const isOutOfReach = isAbsolute(text) ? patterns.length === 0 : matches.length === 0;
    return isOutOfReach && mayHoldRules(text) ? [{ ...missingFile(written), changes: undefined }] : [];
  });
}

/** Every file that one of its computed paths could stand for. */
export function computedFiles(target: Target): string[] {
  const patterns = new Set(target.anatomy.computed.flatMap(({ text }) => patternsFor(text, target)));
  return [...new Set([...patterns].flatMap(matchesOf))].filter((path) => isOtherFile(path, target));
}

function isOtherFile(path: string, { anatomy }: Target): boolean {
  return isStatic(path) && !anatomy.files.some((file) => isWithin(file.path, path));
}

/** A path whose start is unknown is looked for in the guard's own folders. */
function patternsFor(text: string, target: Target): string[] {
  const { hook, setup, anatomy } = target;
  const { launch } = setup;
  const isAnyFile = [launch.project, projectRootOf(launch), launch.machine.home].some((top) => text === join(top, '*'));
  if (isAnyFile || text.split('*').length - 1 > MOST_UNKNOWN_PARTS) return [];
  if (isAbsolute(text)) return rootsOf(target).some((root) => isWithin(text, root)) ? [text] : [];
  const scripts = anatomy.files.filter(({ language }) => language === 'shell').map(({ path }) => path);
  const folders = new Set([null, ...scripts].flatMap((script) => surroundingsOf(script, hook, setup).own));
  return [...folders].map((folder) => join(folder, text.replace(/^\*\//, '')));
}

function matchesOf(pattern: string): string[] {
  let paths = ['/'];
  for (const step of pattern.split('/')) {
    const isMatch = step.includes('*') ? picomatch(step, { noextglob: true }) : null;
    const namesUnder = (path: string): string[] => (isMatch ? namesIn(path).filter((name) => isMatch(name)) : [step]);
    paths = paths.flatMap((path) => namesUnder(path).map((name) => join(path, name))).slice(0, MOST_MATCHES);
  }
  return paths.filter((path) => statOf(path));
}
