import { watch as watchNatively } from 'node:fs';
import { homedir } from 'node:os';
import { basename } from 'node:path';
import { type FSWatcher, watch as watchWithChokidar } from 'chokidar';

export interface FolderListener {
  wants(name: string): boolean;
  /** Something may have happened to this entry, or to any of them. */
  hint(name: string | null): void;
  /** Events arrive from now on. */
  ready(): void;
  failed(code: string): void;
}

/** Ends a watch. */
export type Unwatch = () => void;

/** chokidar shares handles by path, a folder's parent included, so one opened too early would get a dead handle. */
let closing: Promise<unknown> = Promise.resolve();

/** For a folder that holds a watched file. */
export function watchHolder(folder: string, listener: FolderListener): Unwatch {
  if (isTooBusy(folder)) return () => {};
  let watcher: FSWatcher | undefined;
  let wanted = true;
  const start = async (): Promise<void> => {
    await new Promise(setImmediate);
    await closing;
    if (!wanted) return;
    watcher = watchWithChokidar(folder, {
      depth: 0,
      ignoreInitial: true,
      followSymlinks: false,
      atomic: false,
      ignored: (path) => path !== folder && !listener.wants(basename(path)),
    })
      .on('all', (_event, path) => listener.hint(basename(path)))
      .on('raw', (_event, path) => listener.hint(path ? basename(path) : null))
      .on('ready', listener.ready)
      .on('error', (error) => listener.failed(codeOf(error)));
  };
  start().catch((error) => listener.failed(codeOf(error)));
  return () => {
    wanted = false;
    closing = Promise.allSettled([closing, watcher?.close()]).then(() => {});
  };
}

/** For a folder that is only on the way to one. */
export function watchAncestor(folder: string, listener: FolderListener): Unwatch {
  if (isTooBusy(folder)) return () => {};
  try {
    const watcher = watchNatively(folder, (_event, name) => listener.hint(name));
    watcher.on('error', (error) => listener.failed(codeOf(error)));
    listener.ready();
    return () => watcher.close();
  } catch (error) {
    listener.failed(codeOf(error));
    return () => {};
  }
}

/** macOS reports everything below a watched folder, so home and what is above it are left to the sweep. */
function isTooBusy(folder: string): boolean {
  return process.platform === 'darwin' && (folder === '/' || `${homedir()}/`.startsWith(`${folder}/`));
}

function codeOf(error: unknown): string {
  return (error as NodeJS.ErrnoException).code ?? 'EIO';
}
