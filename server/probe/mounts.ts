import { readFileSync } from 'node:fs';

export interface Mount {
  path: string;
  type: string;
  writable: boolean;
}

/** What this process sees mounted, on Linux. */
export function listMounts(): Mount[] {
  const lines = readFileSync('/proc/self/mounts', 'utf8').trimEnd().split('\n');
  return lines.map((line) => {
    const [, escaped = '', type = '', options = ''] = line.split(' ');
    const path = escaped.replace(/\\(\d{3})/g, (_, octal) => String.fromCharCode(Number.parseInt(octal, 8)));
    return { path, type, writable: options.startsWith('rw') };
  });
}
