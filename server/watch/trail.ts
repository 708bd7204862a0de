import { lstatSync, readlinkSync, type Stats } from 'node:fs';
import { dirname, isAbsolute, join, parse, sep } from 'node:path';

/** What is at a path, without following a link. `error` is an errno code. */
export type Entry = { stats: Stats; error?: undefined } | { stats?: undefined; error: string };

export interface Step {
  /** A real path. */
  folder: string;
  name: string;
  path: string;
  entry: Entry;
  /** More names follow, so this must be a folder or a link to one. */
  onTheWay: boolean;
}

/** The way to a path, one name at a time, as far as it goes. */
export interface Trail {
  steps: Step[];
  /** The real path at its end; for a broken trail, where that would be. */
  realPath: string;
  /** What is at the end, or why the trail broke off at its last step. */
  end: Entry;
}

export type Walk = (path: string) => Trail;

/** Linux gives up after as many. */
const MOST_LINKS = 40;

export function entryAt(path: string): Entry {
  try {
    const stats = lstatSync(path, { throwIfNoEntry: false });
    return stats ? { stats } : { error: 'ENOENT' };
  } catch (error) {
    return { error: (error as NodeJS.ErrnoException).code ?? 'EIO' };
  }
}

/**
 * Stays the same through a rename. A new folder often reuses a deleted one's inode, which the birth time gives away;
 * the device is left out because its number can change at a reboot.
 */
export function identityOf({ stats, error }: Entry): string {
  return stats ? `${stats.ino}:${stats.birthtimeMs}` : error;
}

export function isMissing({ error }: Entry): boolean {
  return error === 'ENOENT' || error === 'ENOTDIR';
}

/** Walks absolute paths, looking at each entry once. Make a new one for each look at the disk. */
export function walker(): Walk {
  const seen = new Map<string, Entry>();
  const look = (path: string): Entry => {
    const entry = seen.get(path) ?? entryAt(path);
    seen.set(path, entry);
    return entry;
  };
  const trails = new Map<string, Trail>();
  return (path) => {
    const trail = trails.get(path) ?? walk(path, look);
    trails.set(path, trail);
    return trail;
  };
}

function walk(target: string, look: (path: string) => Entry): Trail {
  const steps: Step[] = [];
  const names = namesIn(target);
  let folder = parse(target).root;
  let links = 0;
  for (let name = names.shift(); name !== undefined; name = names.shift()) {
    if (name === '..') {
      folder = dirname(folder);
      continue;
    }
    const path = folder.endsWith(sep) ? folder + name : folder + sep + name;
    const entry = look(path);
    steps.push({ folder, name, path, entry, onTheWay: names.length > 0 });
    const brokenOff = (error: string): Trail => ({ steps, realPath: join(path, ...names), end: { error } });
    if (!entry.stats) return brokenOff(entry.error);
    if (entry.stats.isSymbolicLink()) {
      const link = linkAt(path);
      if (link === null) return brokenOff('ENOENT');
      if (++links > MOST_LINKS) return brokenOff('ELOOP');
      if (isAbsolute(link)) folder = parse(link).root;
      names.unshift(...namesIn(link));
    } else if (names.length > 0 && !entry.stats.isDirectory()) return brokenOff('ENOTDIR');
    else folder = path;
  }
  return { steps, realPath: folder, end: look(folder) };
}

function namesIn(path: string): string[] {
  return path
    .slice(parse(path).root.length)
    .split(sep)
    .filter((name) => name !== '' && name !== '.');
}

function linkAt(path: string): string | null {
  try {
    return readlinkSync(path);
  } catch {
    return null;
  }
}
