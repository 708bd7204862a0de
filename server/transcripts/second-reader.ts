// Load this with import(): it then has a file of its own in the bundle, which is also the thread's entry.
import { once } from 'node:events';
import { parentPort, Worker, workerData } from 'node:worker_threads';
import type { Batch } from '../store/transcripts.ts';
import { claim, readFiles, type SharedFiles } from './read-files.ts';

/** Reads files on another core until none is left to claim. */
export async function readOnSecondThread(shared: SharedFiles, deliver: (batch: Batch) => void): Promise<void> {
  const worker = new Worker(new URL(import.meta.url), {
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

const port = parentPort;
if (port) readFiles(workerData.root, claim(workerData), (batch) => port.postMessage(batch));
