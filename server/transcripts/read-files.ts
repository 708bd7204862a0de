import type { Batch, Cursor } from '../store/transcripts.ts';
import { BLOCK_BYTES } from './lines.ts';
import { type Import, newCursor, readTranscript } from './read-transcript.ts';
import { errorCode } from './tree.ts';

/** Small enough that storing a batch does not hold up the event loop. */
export const BATCH_ROWS = 300;

export function emptyBatch(): Batch {
  return { notices: [], calls: [], reasons: [], results: [], successes: [], cursors: [] };
}

/** Files that have never been read, for several threads to share out. `claimed` counts those that are taken. */
export interface SharedFiles {
  root: string;
  files: string[];
  claimed: Int32Array;
}

export function* claim({ files, claimed }: SharedFiles): Generator<Cursor> {
  for (let file = files[Atomics.add(claimed, 0, 1)]; file; file = files[Atomics.add(claimed, 0, 1)])
    yield newCursor(file);
}

/** Reads transcripts from their cursors on, and hands over what it finds in batches. It needs no database. */
export async function readFiles(
  root: string,
  cursors: Iterable<Cursor> | AsyncIterable<Cursor>,
  deliver: (batch: Batch) => void,
  signal?: AbortSignal,
): Promise<void> {
  const batch = emptyBatch();
  const deliverAt = (rows: number): void => {
    if (batch.notices.length + batch.cursors.length + batch.successes.length < rows) return;
    deliver({ ...batch });
    Object.assign(batch, emptyBatch());
  };
  const goesOn = (): boolean => {
    deliverAt(BATCH_ROWS);
    return !signal?.aborted;
  };
  const job: Import = { root, batch, goesOn, buffer: Buffer.allocUnsafe(BLOCK_BYTES) };
  for await (const known of cursors) {
    const cursor = await readTranscript(known, job).catch((error) => {
      const code = errorCode(error);
      // Trouble with the database is not this file's, and must not be noted as if it were.
      if (!code || code.startsWith('SQLITE')) throw error;
      return code === 'ENOENT' ? null : { ...known, stamp: '', error: code };
    });
    if (cursor) batch.cursors.push(cursor);
    if (!goesOn()) break;
  }
  if (!signal?.aborted) deliverAt(1);
}
