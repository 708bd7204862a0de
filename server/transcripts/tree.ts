import { type Dirent, readdirSync } from 'node:fs';
import { sep } from 'node:path';
import { statOf } from '../claude/disk.ts';
import { pace } from './pace.ts';

export interface Tree {
  files: string[];
  unreadable: { path: string; error: string }[];
}

/** `<project>/<session>/subagents/` and two more; it also ends a loop of links. */
const MAX_DEPTH = 5;

export function isTranscript(name: string): boolean {
  return name.endsWith('.jsonl');
}

export function errorCode(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException).code;
}

/** Every transcript at or below a folder. `onFolder` is called before a folder is listed, so a watcher misses nothing. */
export async function listTree(top: string, onFolder?: (folder: string) => void): Promise<Tree> {
  const tree: Tree = { files: [], unreadable: [] };
  async function list(folder: string, depth: number): Promise<void> {
    onFolder?.(folder);
    for (const entry of entriesOf(folder, tree)) {
      const path = `${folder}${sep}${entry.name}`;
      const isFolder = entry.isDirectory() || (entry.isSymbolicLink() && statOf(path)?.isDirectory());
      if (isFolder && depth < MAX_DEPTH) await list(path, depth + 1);
      else if (isTranscript(entry.name)) tree.files.push(path);
    }
    await pace();
  }
  await list(top, 0);
  return tree;
}

function entriesOf(folder: string, tree: Tree): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch (error) {
    if (errorCode(error) !== 'ENOENT') tree.unreadable.push({ path: folder, error: errorCode(error) ?? 'EIO' });
    return [];
  }
}
