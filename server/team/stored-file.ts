import type * as z from 'zod/mini';
import { readRegularFile } from '../claude/files.ts';

const LARGEST_FILE_MB = 16;

/** A `foreign` file is sound, but of another kind. */
export type Loaded<Value> =
  { value: Value; problem?: undefined } | { value?: undefined; problem: string; foreign?: boolean };

/** A kind of file that guardwatch writes to the team folder. */
interface StoredFormat {
  format: string;
  version: number;
  noun: string;
}

export function readText(path: string): Loaded<string> {
  const { bytes, error } = readRegularFile(path, LARGEST_FILE_MB * 2 ** 20);
  if (bytes) return { value: new TextDecoder().decode(bytes) };
  if (error === 'too-large') return { problem: `It is larger than ${LARGEST_FILE_MB} MB.` };
  return { problem: error === 'not-a-file' ? 'It is not a file.' : `It cannot be read (${error}).` };
}

/** Reads a file that another machine wrote, and that a sync tool or a person may have got at since. */
export function readStoredFile<Value>(path: string, kind: StoredFormat, schema: z.ZodMiniType<Value>): Loaded<Value> {
  const text = readText(path);
  if (text.value === undefined) return text;
  let json: Partial<StoredFormat> | null;
  try {
    json = JSON.parse(text.value);
  } catch {
    return /^<{7} /m.test(text.value)
      ? { problem: 'It holds the conflict markers of a merge.' }
      : { problem: 'It is not complete UTF-8 JSON. It may be half synced.' };
  }
  if (json?.format !== kind.format) return { problem: `It is not a guardwatch ${kind.noun}.`, foreign: true };
  if (typeof json.version === 'number' && json.version > kind.version) {
    return { problem: `A newer guardwatch wrote it, in format version ${json.version}. Update guardwatch to read it.` };
  }
  const { data, error } = schema.safeParse(json);
  return error
    ? { problem: `It is damaged: ${error.issues[0]?.path.join('.')} is missing or invalid.` }
    : { value: data };
}

const FOLDER_PROBLEMS: Record<string, string> = {
  ENOENT: 'it does not exist, or its drive is not connected',
  ENOTDIR: 'it is not a folder',
  EACCES: 'permission is denied',
  EPERM: 'permission is denied',
  EROFS: 'it is read-only',
  ENOSPC: 'its disk is full',
};

export function folderError(doing: 'read' | 'write to', folder: string, error: unknown): Error {
  const { code = '', message } = error as NodeJS.ErrnoException;
  return new Error(`Cannot ${doing} the team folder ${folder}: ${FOLDER_PROBLEMS[code] ?? message}.`);
}
