// The entry of the thread that shares a large import. See second-reader.ts.
import { parentPort, workerData } from 'node:worker_threads';
import { claim, readFiles } from './read-files.ts';

readFiles(workerData.root, claim(workerData), (batch) => parentPort?.postMessage(batch));
