import type { ImportStatus } from '../../shared/notice.ts';
import { MINUTE, SECOND } from '../../shared/time.ts';
import { errorMessage } from '../../shared/wording.ts';
import { statOf } from '../claude/disk.ts';
import type { Monitor } from '../guards/monitor.ts';
import type { Batch } from '../store/transcripts.ts';
import { coalesced } from './coalesce.ts';
import { importAll, importFiles } from './importer.ts';
import { TranscriptWatcher } from './watch.ts';

export interface Tail {
  progress(): ImportStatus['progress'];
  /** Looks at every transcript, whatever the watches have said. */
  sweep(): void;
}

export interface TailListener {
  /** Something may have been added to the database, by this process or by another. `news`: pages would show it. */
  stored(news: boolean): void;
  /** A transcript has just been written to. */
  written(file: string): void;
}

const TICK = 500;
const SWEEP_EVERY = 5 * MINUTE;
const SWEEP_WITHOUT_WATCHES = 10 * SECOND;

/** Keeps the database up to date with the transcripts. Live sessions do not wait for a sweep or the first import. */
export function startTail(monitor: Monitor, root: string, listener: TailListener, signal: AbortSignal): Tail {
  const { db } = monitor;
  const changed = new Set<string>();
  let progress: ImportStatus['progress'] = { done: 0, total: 0 };
  let rootIdentity: string | undefined;
  let sweptAt = 0;

  const onError = (error: unknown): void =>
    monitor.warn('transcripts', `Notices cannot be stored, and will be read again later: ${errorMessage(error)}`);
  const watcher = new TranscriptWatcher(root, (file) => {
    changed.add(file);
    follow();
  });

  const follow = coalesced(
    async () => {
      const files = [...changed];
      changed.clear();
      await importFiles(db, root, files, { signal, onStored: (batch) => listener.stored(hasNews(batch)) });
      for (const file of files) listener.written(file);
    },
    { restMs: 50, signal, onError },
  );

  const sweep = coalesced(
    async () => {
      watcher.trouble = null;
      const files = await importAll(db, root, {
        signal,
        onFolder: (folder) => watcher.consider(folder),
        onStored({ cursors }, total) {
          progress &&= { done: progress.done + cursors.length, total };
          listener.stored(true);
        },
      });
      // The daemon finds the sessions from before its start by itself.
      if (!progress) for (const file of files) listener.written(file);
      listener.stored(progress !== null);
      progress = null;
      const slow = `Transcripts cannot be watched (${watcher.trouble}), so notices may be ten seconds late.`;
      monitor.warn('transcripts', watcher.trouble && `${slow} Raise fs.inotify.max_user_watches.`);
    },
    { restMs: 0, signal, onError },
  );

  /** The root may not exist yet, or be replaced, and no watch would say so. */
  function tick(): void {
    const stats = statOf(root);
    const identity = `${stats?.ino}:${stats?.birthtimeMs}`;
    const due = Math.abs(Date.now() - sweptAt) > (watcher.trouble ? SWEEP_WITHOUT_WATCHES : SWEEP_EVERY);
    if (identity === rootIdentity && !due) return;
    if (identity !== rootIdentity) watcher.reset();
    rootIdentity = identity;
    sweptAt = Date.now();
    sweep();
  }

  tick();
  const timer = setInterval(tick, TICK).unref();
  signal.addEventListener('abort', () => {
    clearInterval(timer);
    watcher.close();
  });
  return { progress: () => progress, sweep };
}

/** Most writes of a live session only move its cursor on. */
function hasNews({ notices, calls, results, cursors }: Batch): boolean {
  const troubled = cursors.some(({ error, corrupt, invalidText, long }) => error || corrupt + invalidText + long > 0);
  return troubled || notices.length + calls.length + results.length > 0;
}
