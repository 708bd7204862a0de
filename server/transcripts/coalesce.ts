import { setTimeout as sleep } from 'node:timers/promises';
import { pace } from './pace.ts';

interface Options {
  restMs: number;
  signal: AbortSignal;
  onError(error: unknown): void;
}

/**
 * Runs `work` at once for a key that is idle. Requests that come while it runs or rests are answered by one more run.
 */
export function coalesced<Key = void>(work: (key: Key) => unknown, options: Options): (key: Key) => void {
  const { restMs, signal, onError } = options;
  const wanted = new Set<Key>();
  const running = new Set<Key>();

  async function run(key: Key): Promise<void> {
    running.add(key);
    // Never inside the caller, which may be in the middle of a transaction.
    await sleep(0);
    while (wanted.delete(key) && !signal.aborted) {
      try {
        await work(key);
      } catch (error) {
        if (!signal.aborted) onError(error);
      }
      await sleep(restMs, undefined, { ref: false });
    }
    running.delete(key);
  }

  return (key) => {
    wanted.add(key);
    if (!running.has(key)) run(key);
  };
}

/** The same for work that is heavy: one key at a time, with the event loop let run in between. */
export function inTurn<Key>(work: (key: Key) => unknown, options: Options): (key: Key) => void {
  const waiting = new Set<Key>();
  const run = coalesced(async () => {
    for (const key of [...waiting]) {
      if (options.signal.aborted) return;
      waiting.delete(key);
      await (async () => work(key))().catch(options.onError);
      await pace();
    }
  }, options);
  return (key) => {
    waiting.add(key);
    run();
  };
}
