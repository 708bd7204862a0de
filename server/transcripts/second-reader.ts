import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { builtFile } from '../probe/built-file.ts';
import type { Batch } from '../store/transcripts.ts';
import type { SharedFiles } from './read-files.ts';

/** Reads files on another core until none is left to claim. */
export async function readOnSecondThread(shared: SharedFiles, deliver: (batch: Batch) => void): Promise<void> {
  const worker = new Worker(builtFile('transcript-reader.cjs'), {
    workerData: shared,
    resourceLimits: { maxYoungGenerationSizeMb: 4 },
  });
  worker.on('message', (batch: Batch) => {
    try {
      deliver(batch);
    } catch (error) {
      worker.emit('error', error);
      worker.terminate();
    }
  });
  await once(worker, 'exit');
}
