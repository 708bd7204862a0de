import { createHash } from 'node:crypto';
import { cachedByStat } from '../claude/disk.ts';
import { readRegularFile } from '../claude/files.ts';
import type { Target } from '../probe/types.ts';

export type Fingerprinted = Target & { id: string; fingerprint: string };

const MAX_SETTINGS_BYTES = 4 * 1024 * 1024;

const hashOfFile = cachedByStat((file): string => {
  const { bytes, error } = readRegularFile(file, MAX_SETTINGS_BYTES);
  return bytes ? sha256(bytes) : error;
});

/** Changes with anything that a drill's verdict on this guard rests on. Any settings file can switch a guard off. */
export function drillBasis({ fingerprint, hook, setup }: Fingerprinted): string {
  const files = [hook.source.file, ...setup.settingsFiles];
  const mods = setup.hooks.filter(({ type, notLoaded }) => type === 'mod' && !notLoaded).map(({ command }) => command);
  return sha256(JSON.stringify([fingerprint, hook.notLoaded?.code, mods, files.map((file) => hashOfFile(file))]));
}

function sha256(content: Buffer | string): string {
  return createHash('sha256').update(content).digest('base64url');
}
