import { cachedByStat } from '../claude/disk.ts';
import { readRegularFile } from '../claude/files.ts';
import type { Hook, Setup } from '../claude/types.ts';
import { sha256 } from '../probe/anatomy/read-file.ts';
import type { Target } from '../probe/types.ts';

export type Fingerprinted = Target & { id: string; fingerprint: string };

/** Above the size at which Claude Code drops a settings file. */
export const MAX_SETTINGS_BYTES = 4 * 1024 * 1024;

const hashOfFile = cachedByStat((file): string => {
  const { bytes, error } = readRegularFile(file, MAX_SETTINGS_BYTES);
  return bytes ? sha256(bytes) : error;
});

/** Changes with anything that a drill's verdict on this guard rests on. Any settings file can switch a guard off. */
export function drillBasis({ fingerprint, hook, setup }: Fingerprinted): string {
  return sha256(JSON.stringify([fingerprint, hook.notLoaded?.code, hashOfFile(hook.source.file), settingsHash(setup)]));
}

/** Changes with the bytes of any settings file, and with the mods that load. */
export function settingsHash(setup: Setup): string {
  const mods = loadedMods(setup).map(({ command }) => command);
  return sha256(JSON.stringify([mods, setup.settingsFiles.map((file) => hashOfFile(file))]));
}

/** A mod can overturn any guard's answer. */
export function loadedMods({ hooks }: Setup): Hook[] {
  return hooks.filter(({ type, notLoaded }) => type === 'mod' && !notLoaded);
}
