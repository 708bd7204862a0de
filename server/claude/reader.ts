import { basename, dirname } from 'node:path';
import { cachedByStat, namesIn, statOf } from './disk.ts';
import { type Document, emptyDocument, parseJsonDocument } from './document.ts';
import { readRegularFile } from './files.ts';
import type { FileOverrides } from './types.ts';

/** Reads one kind of file. Null stands for no file. */
export interface Format {
  parse(file: string, bytes: Buffer): Document;
  read(file: string): Document | null;
}

/** Files beyond this are not opened at all; what Claude Code itself takes can be less. */
const MAX_BYTES = 16 * 1024 * 1024;

export function defineFormat(parse: Format['parse']): Format {
  const readFile = (file: string): Document | null => {
    const { bytes, error } = readRegularFile(file, MAX_BYTES);
    if (bytes) return parse(file, bytes);
    return error === 'ENOENT' || error === 'ENOTDIR' ? null : unreadable(file, error);
  };
  return { parse, read: cachedByStat(readFile) };
}

const JSON_FORMAT: Format = defineFormat(parseJsonDocument);

/** The disk as one load sees it. It notes every path that it is asked about. */
export class Reader {
  readonly consulted = new Set<string>();
  private readonly overrides: FileOverrides;

  constructor(overrides: FileOverrides = new Map()) {
    this.overrides = overrides;
  }

  read(file: string, format: Format = JSON_FORMAT): Document | null {
    this.consulted.add(file);
    const bytes = this.overrides.get(file);
    if (bytes === undefined) return format.read(file);
    return bytes && format.parse(file, bytes);
  }

  isFolder(path: string): boolean {
    this.consulted.add(path);
    return statOf(path)?.isDirectory() ?? false;
  }

  list(folder: string): string[] {
    this.consulted.add(folder);
    const added = [...this.overrides.keys()].filter((file) => dirname(file) === folder).map((file) => basename(file));
    return [...new Set([...namesIn(folder), ...added])].sort();
  }
}

function unreadable(file: string, error: string): Document {
  const [what, remedy] =
    error === 'too-large'
      ? ['is too large', 'Make it smaller than 2 MiB.']
      : error === 'not-a-file'
        ? ['is not a regular file', 'Put a regular file in its place.']
        : [`cannot be read (${error})`, 'Check its permissions, and where it links to.'];
  return emptyDocument(file, { code: 'file-unreadable', line: null, what, remedy });
}
