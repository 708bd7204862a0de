import { sha256 } from '../probe/anatomy/read-file.ts';

/** A short id that stands for a text without giving it away. */
export function digest(text: string): string {
  return sha256(text).slice(0, 16);
}
