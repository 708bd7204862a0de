import { availableParallelism } from 'node:os';
import { DAY } from '../../shared/time.ts';
import { statOf } from '../claude/disk.ts';
import type { Db } from '../store/database.ts';
import { noteFirstImport } from '../store/notice-facts.ts';
import { keepDays, pruneNotices } from '../store/notice-retention.ts';
import {
  type Batch,
  type Cursor,
  forgetTranscripts,
  knownStamps,
  readCursor,
  storeBatch,
} from '../store/transcripts.ts';
import { stampOf } from './open-file.ts';
import { pace } from './pace.ts';
import { BATCH_ROWS, claim, emptyBatch, readFiles, type SharedFiles } from './read-files.ts';
import { newCursor } from './read-transcript.ts';
import { listTree } from './tree.ts';

export interface ImportOptions {
  signal?: AbortSignal;
  onFolder?(folder: string): void;
  /** Called after each write to the database, with the number of files that the import has to read. */
  onStored?(batch: Batch, total: number): void;
  /** Has a large import use a second core, and runs this between files while that one reads on. Needs the bundle. */
  meanwhile?(): Promise<void>;
}

/** Less than this is read before a second thread has started. */
const WORTH_A_THREAD = 64 * 1024 * 1024;
const SAMPLED_FILES = 50;

/**
 * Brings the database up to date with every transcript under `root`, and returns those that had changed. Any number of
 * imports may run at once, in any processes: a cursor is stored with the notices before it, and storing a notice twice
 * changes nothing.
 */
export async function importAll(db: Db, root: string, options: ImportOptions = {}): Promise<string[]> {
  noteFirstImport(db, Date.now());
  await pruneAll(db);
  const { grown, unread } = await survey(db, root, options);
  const { signal, meanwhile } = options;
  const store = storer(db, options, grown.length + unread.length);
  const shared: SharedFiles = { root, files: unread, claimed: new Int32Array(new SharedArrayBuffer(4)) };
  const helped = meanwhile && availableParallelism() > 1 && estimateBytes(unread) > WORTH_A_THREAD;
  const helper = helped && (await import('./second-reader.ts')).readOnSecondThread(shared, store);
  async function* cursors(): AsyncGenerator<Cursor> {
    yield* storedCursors(db, grown);
    for (const cursor of claim(shared)) {
      yield cursor;
      await pace();
      if (helped) await meanwhile();
    }
  }
  await Promise.all([readFiles(root, cursors(), store, signal), helper]);
  return [...grown, ...unread];
}

export function importFiles(db: Db, root: string, files: string[], options: ImportOptions): Promise<void> {
  return readFiles(root, storedCursors(db, files), storer(db, options, files.length), options.signal);
}

export async function pruneAll(db: Db): Promise<void> {
  while (pruneNotices(db, oldestKept(db), BATCH_ROWS) > 0) await pace();
}

/** Finds what there is to read, forgets the files that have gone and notes the folders that cannot be listed. */
async function survey(
  db: Db,
  root: string,
  { onFolder }: ImportOptions,
): Promise<{ grown: string[]; unread: string[] }> {
  const stamps = new Map<string, string>();
  for (const page of knownStamps(db, root)) {
    for (const [path, stamp] of page) stamps.set(path, stamp);
    await pace();
  }
  const { files, unreadable } = await listTree(root, onFolder);
  const unread = files.filter((file) => !stamps.has(file));
  const grown = [];
  for (const file of files.filter((known) => stamps.has(known))) {
    const stats = statOf(file);
    if (!stats || stampOf(stats) !== stamps.get(file)) grown.push(file);
    stamps.delete(file);
    await pace();
  }
  for (const gone = [...stamps.keys()]; gone.length > 0; await pace())
    forgetTranscripts(db, gone.splice(0, BATCH_ROWS));
  const cursors = unreadable.map(({ path, error }) => ({ ...newCursor(path), error }));
  if (cursors.length > 0) storeBatch(db, { ...emptyBatch(), cursors }, 0);
  return { grown, unread };
}

function estimateBytes(files: string[]): number {
  const sample = files.slice(0, SAMPLED_FILES);
  return (sample.reduce((sum, file) => sum + (statOf(file)?.size ?? 0), 0) * files.length) / sample.length;
}

async function* storedCursors(db: Db, files: string[]): AsyncGenerator<Cursor> {
  for (const file of files) {
    yield readCursor(db, file) ?? newCursor(file);
    await pace();
  }
}

function storer(db: Db, { onStored }: ImportOptions, total: number): (batch: Batch) => void {
  return (batch) => {
    storeBatch(db, batch, oldestKept(db));
    onStored?.(batch, total);
  };
}

function oldestKept(db: Db): number {
  return Date.now() - keepDays(db) * DAY;
}
