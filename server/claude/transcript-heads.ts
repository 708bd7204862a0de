import { closeSync, constants, fstatSync, openSync, readSync } from 'node:fs';
import { isAbsolute, sep } from 'node:path';
import { cachedByStat, namesIn, statOf } from './disk.ts';
import { asObject, type JsonObject, parseJson } from './values.ts';
import { versionIn } from './versions.ts';

export interface Transcript {
  file: string;
  modifiedAt: number;
}

export const MAX_FOLDER_NAME = 200;
/** A record can be megabytes long, so the window widens until it holds a whole one. */
const WINDOWS = [16 * 1024, 256 * 1024, 4 * 1024 * 1024];

/** A longer name is cut, and Claude Code then adds a hash. Different start folders can share a name. */
export function transcriptFolderName(project: string): string {
  return project.replace(/[^A-Za-z0-9]/g, '-').slice(0, MAX_FOLDER_NAME);
}

/** The sessions in one transcript folder, newest first. */
export function transcriptsIn(folder: string): Transcript[] {
  return namesIn(folder)
    .filter((name) => name.endsWith('.jsonl'))
    .map((name) => folder + sep + name)
    .map((file) => ({ file, modifiedAt: statOf(file)?.mtimeMs ?? 0 }))
    .sort((a, b) => b.modifiedAt - a.modifiedAt);
}

/** The first `cwd` in a transcript; later ones follow Claude's `cd`. */
export const startFolderOf: (file: string) => string | null = cachedByStat((file) =>
  findInRecords(file, 'head', ({ cwd }) => (typeof cwd === 'string' && isAbsolute(cwd) ? cwd : null)),
);

/** The version that wrote a transcript's last record, and when. */
export const lastVersionIn: (file: string) => { version: string; at: number | null } | null = cachedByStat((file) =>
  findInRecords(file, 'tail', (record) => {
    const version = versionIn(record.version);
    return version ? { version, at: Date.parse(String(record.timestamp)) || null } : null;
  }),
);

function findInRecords<T>(file: string, end: 'head' | 'tail', pick: (record: JsonObject) => T | null): T | null {
  for (const size of WINDOWS) {
    const bytes = readEnd(file, end, size);
    const lines = new TextDecoder().decode(bytes).split('\n');
    for (const line of end === 'head' ? lines : lines.reverse()) {
      const found = pick(asObject(parseJson(line)));
      if (found !== null) return found;
    }
    if (bytes.length < size) break;
  }
  return null;
}

function readEnd(file: string, end: 'head' | 'tail', size: number): Buffer {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(file, constants.O_RDONLY | constants.O_NONBLOCK);
    const total = fstatSync(descriptor).size;
    const bytes = Buffer.allocUnsafe(Math.min(size, total));
    return bytes.subarray(0, readSync(descriptor, bytes, 0, bytes.length, end === 'head' ? 0 : total - bytes.length));
  } catch {
    return Buffer.alloc(0);
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}
