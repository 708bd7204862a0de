import { readdirSync, realpathSync, type Stats, statSync } from 'node:fs';
import { LRUCache } from 'lru-cache';

/** Undefined for whatever cannot be reached. */
export function statOf(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** The names in a folder, sorted; none if it cannot be listed. */
export function namesIn(folder: string): string[] {
  try {
    return statOf(folder) ? readdirSync(folder).sort() : [];
  } catch {
    return [];
  }
}

/** The path itself if it leads nowhere. */
export function realPathOf(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return path;
  }
}

const MAX_REMEMBERED = 4000;
/** File times tick coarsely, so a file this fresh could change again without its times doing so. */
const SETTLE_MS = 25;

/** Wraps a function of a file, so that it runs again only when the file has changed. */
export function cachedByStat<T>(compute: (path: string) => T): (path: string) => T {
  const remembered = new LRUCache<string, { signature: string; value: T }>({ max: MAX_REMEMBERED });
  return (path) => {
    const stats = statOf(path);
    const signature = stats ? `${stats.dev}:${stats.ino}:${stats.size}:${stats.mtimeMs}:${stats.ctimeMs}` : '';
    const known = remembered.get(path);
    if (known?.signature === signature) return known.value;
    const settled = stats && Math.abs(Date.now() - stats.ctimeMs) > SETTLE_MS;
    const value = compute(path);
    remembered.set(path, settled ? { signature, value } : undefined);
    return value;
  };
}
