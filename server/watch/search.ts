import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { listFolder } from './fingerprint.ts';

const LEVELS_UP = 5;
const LEVELS_DOWN = 6;
const MOST_FOLDERS_A_LEVEL = 5000;
const NOT_ENTERED = new Set(['node_modules', '.git', '.venv', '.cache', '__pycache__']);

/**
 * The folders, and links, near a place that a folder has left: its siblings and what is in them, then the same one
 * level up, and so on. The search goes no higher than `top`.
 */
export function* foldersNear(place: string, top: string): Generator<string> {
  let searched = place;
  for (let level = 0; level < LEVELS_UP && searched !== top; level++) {
    const root = dirname(searched);
    if (root === dirname(root) && level > 0) return;
    // macOS asks the user's leave before a program may list Documents and its like.
    yield* foldersBelow(root, searched, process.platform === 'darwin' && root === homedir() ? 1 : LEVELS_DOWN);
    searched = root;
  }
}

function* foldersBelow(root: string, skipped: string, depth: number): Generator<string> {
  const queue = [{ folder: root, depth }];
  let seen = 0;
  for (const { folder, depth } of queue) {
    for (const entry of listFolder(folder)) {
      const path = join(folder, entry.name);
      if (path === skipped || !(entry.isDirectory() || entry.isSymbolicLink())) continue;
      if (++seen > MOST_FOLDERS_A_LEVEL) return;
      yield path;
      if (entry.isDirectory() && depth > 1 && !NOT_ENTERED.has(entry.name))
        queue.push({ folder: path, depth: depth - 1 });
    }
  }
}
