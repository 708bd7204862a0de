import { appendFileSync, renameSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { redact } from '../../shared/redact.ts';
import { shorten } from '../../shared/wording.ts';

const MOST_BYTES = 1024 * 1024;
const LONGEST_ENTRY = 4000;

/** Appends to `guardwatch.log`. A full log becomes `guardwatch.log.1`, in place of the one before. */
export function writeLog(dataFolder: string, message: string): void {
  const file = join(dataFolder, 'guardwatch.log');
  const text = redact(shorten(message, LONGEST_ENTRY)).replace(/\p{Cc}/gu, (mark) => (mark === '\n' ? '\n  ' : '?'));
  try {
    if ((statSync(file, { throwIfNoEntry: false })?.size ?? 0) >= MOST_BYTES) renameSync(file, `${file}.1`);
    appendFileSync(file, `${new Date().toISOString()} ${text}\n`, { mode: 0o600 });
  } catch {
    // A full disk is reported on the page, and there is nowhere else to say it.
  }
}
