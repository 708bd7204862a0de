import { DAY } from '../../shared/time.ts';
import { statOf } from '../claude/disk.ts';
import type { Db } from '../store/database.ts';
import { noteFirstImport } from '../store/notice-facts.ts';
import { keepDays, pruneNotices } from '../store/notice-retention.ts';
import { emptyBatch, forgetTranscripts, knownStamps, readCursor, storeBatch } from '../store/transcripts.ts';
import { BLOCK_BYTES } from './lines.ts';
import { stampOf } from './open-file.ts';
import { pace } from './pace.ts';
import { type Import, newCursor, readTranscript } from './read-transcript.ts';
import { errorCode, listTree } from './tree.ts';

export interface ImportOptions {
  signal?: AbortSignal;
  onFolder?(folder: string): void;
  /** Called after each write to the database. `news` is false if it only moved cursors on through sound files. */
  onStored?(step: { done: number; total: number; news: boolean }): void;
}

/** Small enough that storing one does not hold up the event loop. */
const BATCH_ROWS = 400;

/**
 * Brings the database up to date with every transcript under `root`, and returns those that had changed. Any number of
 * imports may run at once, in any processes: a cursor is stored with the notices before it, and storing a notice twice
 * changes nothing.
 */
export async function importAll(db: Db, root: string, options: ImportOptions = {}): Promise<string[]> {
  noteFirstImport(db, Date.now());
  await pruneAll(db);
  const stamps = new Map<string, string>();
  for (const page of knownStamps(db, root)) {
    for (const [path, stamp] of page) stamps.set(path, stamp);
    await pace();
  }
  const { files, unreadable } = await listTree(root, options.onFolder);
  const changed = [];
  for (const file of files) {
    const stamp = stamps.get(file);
    const stats = stamp && statOf(file);
    if (!stats || stampOf(stats) !== stamp) changed.push(file);
    stamps.delete(file);
    if (stamp) await pace();
  }
  for (const gone = [...stamps.keys()]; gone.length > 0; await pace())
    forgetTranscripts(db, gone.splice(0, BATCH_ROWS));
  const cursors = unreadable.map(({ path, error }) => ({ ...newCursor(path), error }));
  if (cursors.length > 0) storeBatch(db, { ...emptyBatch(), cursors }, 0);
  await importFiles(db, root, changed, options);
  return changed;
}

export async function pruneAll(db: Db): Promise<void> {
  while (pruneNotices(db, oldestKept(db), BATCH_ROWS) > 0) await pace();
}

export async function importFiles(db: Db, root: string, files: string[], options: ImportOptions = {}): Promise<void> {
  const batch = emptyBatch();
  let done = 0;
  const rows = (): number => batch.notices.length + batch.cursors.length + batch.successes.length;
  const store = (): void => {
    storeBatch(db, batch, oldestKept(db));
    const { notices, calls, results, cursors } = batch;
    const troubled = cursors.some(({ error, corrupt, invalidText, long }) => error || corrupt + invalidText + long > 0);
    Object.assign(batch, emptyBatch());
    options.onStored?.({
      done,
      total: files.length,
      news: troubled || notices.length + calls.length + results.length > 0,
    });
  };
  const goesOn = (): boolean => {
    if (rows() >= BATCH_ROWS) store();
    return !options.signal?.aborted;
  };
  const job: Import = { root, batch, goesOn, buffer: Buffer.allocUnsafe(files.length > 0 ? BLOCK_BYTES : 0) };
  for (const file of files) {
    if (!goesOn()) break;
    const known = readCursor(db, file) ?? newCursor(file);
    const cursor = await readTranscript(known, job).catch((error) => {
      const code = errorCode(error);
      // Trouble with the database is not this file's, and must not be noted as if it were.
      if (!code || code.startsWith('SQLITE')) throw error;
      return code === 'ENOENT' ? null : { ...known, stamp: '', error: code };
    });
    if (cursor) batch.cursors.push(cursor);
    done++;
    await pace();
  }
  if (files.length > 0) store();
}

function oldestKept(db: Db): number {
  return Date.now() - keepDays(db) * DAY;
}
