import { closeSync, constants, fstatSync, openSync, readFileSync } from 'node:fs';

/** `error` is an errno code such as `ENOENT` or `EACCES`, or `not-a-file`, or `too-large`. */
export type FileRead = { bytes: Buffer; mode: number; error?: undefined } | { bytes?: undefined; error: string };

/** Reads a user's file without throwing, without hanging on a FIFO and without loading something huge. */
export function readRegularFile(path: string, maxBytes: number): FileRead {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    const stats = fstatSync(descriptor);
    if (!stats.isFile()) return { error: 'not-a-file' };
    if (stats.size > maxBytes) return { error: 'too-large' };
    return { bytes: readFileSync(descriptor), mode: stats.mode };
  } catch (error) {
    return { error: (error as NodeJS.ErrnoException).code ?? 'EIO' };
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}
