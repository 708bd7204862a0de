import { closeSync, constants, fstatSync, openSync, type Stats } from 'node:fs';

/** Opens a transcript for the length of `work`. It never hangs on a FIFO: anything but a regular file is an error. */
export async function withFile<Result>(
  path: string,
  work: (descriptor: number, stats: Stats) => Promise<Result>,
): Promise<Result> {
  const descriptor = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
  try {
    const stats = fstatSync(descriptor);
    if (!stats.isFile()) throw Object.assign(new Error(`${path} is not a file.`), { code: 'not-a-file' });
    return await work(descriptor, stats);
  } finally {
    closeSync(descriptor);
  }
}

/** Changes whenever the file does, its permissions included. */
export function stampOf({ ino, size, ctimeMs }: Stats): string {
  return `${ino}:${size}:${Math.round(ctimeMs * 1000)}`;
}
