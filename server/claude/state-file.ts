import { cachedByStat } from './disk.ts';
import { readRegularFile } from './files.ts';
import { stateFile } from './machine.ts';
import type { Machine } from './types.ts';
import { asObject, asVariable, parseJson } from './values.ts';
import { versionIn } from './versions.ts';

export interface ProjectRecord {
  trusted: boolean;
  lastStartedAt: number | null;
  lastVersion: string | null;
}

/** The little that is kept of `~/.claude.json`, which can be many megabytes and also holds account details. */
export interface State {
  projects: Map<string, ProjectRecord>;
  damage: 'corrupt' | 'empty' | null;
  /** Reaches hooks as the `env` of settings does. */
  env: Record<string, string>;
  hasHooks: boolean;
}

export const MAX_STATE_BYTES = 128 * 1024 * 1024;

const read = cachedByStat((file): State => {
  const { bytes } = readRegularFile(file, MAX_STATE_BYTES);
  const value = bytes ? parseJson(new TextDecoder().decode(bytes)) : {};
  const { projects, hooks, env } = asObject(value);
  return {
    projects: new Map(Object.entries(asObject(projects)).map(([folder, record]) => [folder, summarise(record)])),
    damage: value !== undefined ? null : bytes?.length ? 'corrupt' : 'empty',
    env: Object.fromEntries(Object.entries(asObject(env)).map(([name, text]) => [name, asVariable(text)])),
    hasHooks: hooks !== undefined,
  };
});

export function readState(machine: Machine): State {
  return read(stateFile(machine));
}

function summarise(record: unknown): ProjectRecord {
  const { hasTrustDialogAccepted, lastStartTime, lastVersionBase } = asObject(record);
  const started = typeof lastStartTime === 'string' ? Date.parse(lastStartTime) : lastStartTime;
  return {
    trusted: hasTrustDialogAccepted === true,
    lastStartedAt: typeof started === 'number' && Number.isFinite(started) ? started : null,
    lastVersion: versionIn(lastVersionBase),
  };
}
