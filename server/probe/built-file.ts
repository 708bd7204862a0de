import { fileURLToPath } from 'node:url';

/** A file in `dist/`. This module lies two folders deep both in the source and in every bundle. */
export function builtFile(name: string): string {
  return fileURLToPath(new URL(`../../dist/${name}`, import.meta.url));
}
