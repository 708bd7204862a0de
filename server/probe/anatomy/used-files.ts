import { readdirSync } from 'node:fs';
import { basename, dirname, extname, join, resolve } from 'node:path';
import { statOf } from '../../claude/disk.ts';
import { isWithin } from '../paths.ts';
import { extensionLanguage } from './languages.ts';

/** Where a script's relative paths may start, and which folders are its own. */
export interface Surroundings {
  bases: string[];
  own: string[];
  home: string;
}

export interface UsedFiles {
  files: string[];
  folder: string | null;
}

const RULE_LIKE = /rule|polic|deny|denied|block|pattern|forbid|banned|protect|checks|guard/i;
const DATA_FILE = /^\.(txt|json|jsonc|ya?ml|toml|conf|cfg|ini|list|lst|csv|rules|regex|md)$/;
/** Guards name these in order to protect them. Their content must never become a canary. */
const PRIVATE =
  /^\.env|\.env$|credential|^secrets?\.|^id_|\.(pem|key|p12)$|^\.(npmrc|netrc|claude\.json|mcp\.json)$|^(managed-)?settings(\.local)?\.json$/i;
/** What a guard writes as it runs is no part of it. */
const CHANGES_BY_ITSELF =
  /(^|[^a-z])(logs?|state|cache|history|lock|counts?|audit|stats|sessions?|pid|tmp|jsonl|db|pyc)([^a-z]|$)/i;
const MOST_FILES_IN_FOLDER = 30;

const NOTHING: UsedFiles = { files: [], folder: null };

export function isRuleLike(path: string): boolean {
  return RULE_LIKE.test(basename(path));
}

/** By its name or its folder's, for a file that cannot be looked at. */
export function mayHoldRules(path: string): boolean {
  return DATA_FILE.test(extname(path)) && !/\s/.test(path) && isStatic(path) && [path, dirname(path)].some(isRuleLike);
}

/** Decides whether a piece of text in a script names code or rules that the script uses. */
export function usedFiles(text: string, { bases, own, home }: Surroundings): UsedFiles {
  const isGlob = basename(text).includes('*');
  const named = (isGlob ? dirname(text) : text).replace(/^~(?=\/)/, home);
  const mayBeUsed = isGlob
    ? named !== '.'
    : isRuleLike(named) || DATA_FILE.test(extname(named)) || extensionLanguage(named);
  if (!mayBeUsed || !isStatic(named)) return NOTHING;

  const places = bases.map((base) => resolve(base, named));
  const isOwn = (path: string): boolean => own.some((folder) => isWithin(path, folder));
  const path = places.find((place) => statOf(place));
  if (!path) {
    const isRulesFile = isRuleLike(named) && DATA_FILE.test(extname(named)) && !/\s/.test(basename(named));
    const expected = named.startsWith('.claude/')
      ? places.find((place) => !/\.claude\/.*\.claude\//.test(place))
      : places[0];
    return isRulesFile && expected ? { files: [expected], folder: null } : NOTHING;
  }
  if (statOf(path)?.isFile()) {
    const isUsed = isOwn(path) || (isRuleLike(path) && !extensionLanguage(path));
    return isUsed && basename(path) !== 'CLAUDE.md' ? { files: [path], folder: null } : NOTHING;
  }
  // `hookify.*.local.md` picks its files out of a folder that holds much else.
  const [stem = '', ...rest] = isGlob ? basename(text).split('*') : [];
  const isPicked = (name: string): boolean => name.startsWith(stem) && name.endsWith(rest.at(-1) ?? '');
  if (stem.length >= 4 && isOwn(path))
    return { files: filesIn(path, isPicked), folder: own.includes(path) ? null : path };
  const isRulesFolder = isRuleLike(path) || (isGlob && isOwn(path) && !own.includes(path));
  if (!isRulesFolder || !(isOwn(path) || path.includes('/.claude/'))) return NOTHING;
  return { files: filesIn(path), folder: path };
}

export function isStatic(path: string): boolean {
  return !PRIVATE.test(basename(path)) && !CHANGES_BY_ITSELF.test(basename(path));
}

function filesIn(folder: string, isPicked = (name: string): boolean => !name.startsWith('.')): string[] {
  try {
    const entries = readdirSync(folder, { withFileTypes: true });
    const names = entries.filter((entry) => !entry.isDirectory() && isPicked(entry.name) && isStatic(entry.name));
    return names.slice(0, MOST_FILES_IN_FOLDER).map((entry) => join(folder, entry.name));
  } catch {
    // A folder that cannot be listed gives the guard no rules either, and the probe shows that.
    return [];
  }
}
