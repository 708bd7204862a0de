import { createHash } from 'node:crypto';

/** A short id that stands for a text without giving it away. */
export function digest(text: string): string {
  return createHash('sha256').update(text).digest('hex').slice(0, 16);
}
