import { join } from 'node:path';
import { realPathOf, statOf } from './disk.ts';
import { loseAll } from './problems.ts';
import type { Reader } from './reader.ts';
import type { Repository } from './repository.ts';
import { readSettingsFile, type SettingsFile, type SettingsKind } from './settings-file.ts';
import type { Launch, LoadProblem } from './types.ts';
import { isObject } from './values.ts';

/** What every step of a load works from. */
export interface Context {
  launch: Launch;
  reader: Reader;
  repository: Repository | null;
  /** The settings files that exist, lowest precedence first. */
  files: SettingsFile[];
}

export const ALL_KINDS: SettingsKind[] = ['user', 'project', 'local', 'managed'];
/** The files that a cloned repository cannot bring along. */
export const OWN_KINDS: SettingsKind[] = ['user', 'managed'];

/** The settings files that a launch looks for, lowest precedence first. */
export function settingsPaths(
  launch: Launch,
  repository: Repository | null,
  reader: Reader,
): Map<string, SettingsKind> {
  const { configDir, managedDir, home } = launch.machine;
  const user = join(configDir, 'settings.json');
  const project = join(launch.project, '.claude/settings.json');
  const dropIns = join(managedDir, 'managed-settings.d');
  const paths = new Map<string, SettingsKind>([[user, 'user']]);
  if (project !== user && realPathOf(project) !== realPathOf(user)) paths.set(project, 'project');
  paths.set(join(launch.project, '.claude/settings.local.json'), 'local');
  const root = repository?.mainRoot;
  if (root && root !== realPathOf(home) && isOwn(root)) paths.set(join(root, '.claude/settings.local.json'), 'local');
  paths.set(join(managedDir, 'managed-settings.json'), 'managed');
  for (const name of reader.list(dropIns)) {
    const file = join(dropIns, name);
    if (name.endsWith('.json') && !name.startsWith('.') && !statOf(file)?.isDirectory()) paths.set(file, 'managed');
  }
  return paths;
}

export function readSettings(paths: Map<string, SettingsKind>, reader: Reader, version: string | null): SettingsFile[] {
  const files = [...paths].flatMap(([path, kind]) => {
    const document = reader.read(path);
    return document ? [readSettingsFile(document, kind, version)] : [];
  });
  const hasPolicy = files.some(({ kind, settings }) => kind === 'managed' && Object.values(settings).some(hasContent));
  return hasPolicy ? files : files.map(refuseEmptyPolicy);
}

/** The file whose value for a key counts, among those of these kinds. */
export function decidingFile(
  files: SettingsFile[],
  key: string,
  kinds: SettingsKind[] = ALL_KINDS,
): SettingsFile | undefined {
  return files.findLast(({ kind, settings }) => kinds.includes(kind) && (settings[key] ?? null) !== null);
}

/** When invalid hooks leave no managed policy at all, Claude Code will not start. */
function refuseEmptyPolicy(file: SettingsFile): SettingsFile {
  const invalid = file.kind === 'managed' && file.problems.find(({ code }) => code === 'file-invalid');
  if (!invalid) return file;
  const cause = `${invalid.cause} That leaves no managed policy, so it exits at start.`;
  const refusal: LoadProblem = { ...invalid, code: 'refuses-to-start', cause };
  return { ...file, ...loseAll(file, refusal) };
}

function hasContent(value: unknown): boolean {
  return !isObject(value) || Object.keys(value).length > 0;
}

function isOwn(root: string): boolean {
  const user = process.getuid?.();
  return (
    user !== undefined && ['.', '.git', '.claude'].every((name) => (statOf(join(root, name))?.uid ?? user) === user)
  );
}
