import { join } from 'node:path';
import { IN_USE_FOR } from '../../shared/time.ts';
import { cachedByStat, namesIn, realPathOf } from './disk.ts';
import { readRegularFile } from './files.ts';
import { type InstalledCopy, installedCopies } from './installed.ts';
import { transcriptsFolder } from './machine.ts';
import { readState } from './state-file.ts';
import {
  lastVersionIn,
  MAX_FOLDER_NAME,
  startFolderOf,
  transcriptFolderName,
  transcriptsIn,
} from './transcript-heads.ts';
import type { Launch, Machine } from './types.ts';
import { asObject, type JsonObject, parseJson } from './values.ts';
import { compareVersions, versionIn } from './versions.ts';

interface Sighting {
  version: string;
  /** Completes "Version X ...". */
  where: string;
}

const COPY_NAMES: Record<InstalledCopy['kind'], string> = {
  native: 'is installed',
  npm: 'is installed with npm',
  homebrew: 'is installed with Homebrew',
  ide: 'is installed in an editor',
  desktop: 'is installed with the desktop app',
};

/** A start of Claude Code in this folder, by the oldest version that is still in use there. */
export function launchFor(machine: Machine, folder: string): Launch {
  const project = realPathOf(folder);
  const { pinnedVersion } = machine;
  if (pinnedVersion)
    return {
      machine,
      project,
      version: pinnedVersion,
      versionReason: `Version ${pinnedVersion} was named with --claude-version.`,
    };
  const sightings = sightingsFor(machine, project).sort((a, b) => compareVersions(a.version, b.version));
  const [oldest] = sightings;
  if (!oldest)
    return {
      machine,
      project,
      version: null,
      versionReason: 'No copy of Claude Code and no recent session was found.',
    };
  const newer = [...new Set(sightings.map(({ version }) => version))].slice(1);
  const others = newer.length ? ` It is the oldest in use, beside ${newer.join(', ')}.` : '';
  return {
    machine,
    project,
    version: oldest.version,
    versionReason: `Version ${oldest.version} ${oldest.where}.${others}`,
  };
}

function sightingsFor(machine: Machine, project: string): Sighting[] {
  const since = Date.now() - IN_USE_FOR;
  const inUse = [...runningSessions(machine, project), ...recentSessions(machine, project, since)];
  const last = readState(machine).projects.get(project);
  const lastSession = last?.lastVersion
    ? [{ version: last.lastVersion, where: 'ran the last session in this folder' }]
    : [];
  if ((last?.lastStartedAt ?? 0) >= since) inUse.push(...lastSession);
  if (inUse.length) return inUse;
  const installed = installedCopies(machine).map(({ version, kind, path }) => ({
    version,
    where: `${COPY_NAMES[kind]}, at ${path}`,
  }));
  // A record with no date may be long out of use, so it counts only when nothing else is known.
  return installed.length || last?.lastStartedAt ? installed : lastSession;
}

function recentSessions(machine: Machine, project: string, since: number): Sighting[] {
  const root = transcriptsFolder(machine);
  const name = transcriptFolderName(project);
  const folders = name.length < MAX_FOLDER_NAME ? [name] : namesIn(root).filter((other) => other.startsWith(name));
  const sightings = new Map<string, Sighting>();
  for (const { file, modifiedAt } of folders.flatMap((folder) => transcriptsIn(join(root, folder)))) {
    const last = modifiedAt >= since ? lastVersionIn(file) : null;
    if (!last || sightings.has(last.version) || (last.at ?? modifiedAt) < since) continue;
    if ((startFolderOf(file) ?? project) !== project) continue;
    const day = new Date(last.at ?? modifiedAt).toISOString().slice(0, 10);
    sightings.set(last.version, { version: last.version, where: `ran a session in this folder on ${day}` });
  }
  return [...sightings.values()];
}

function runningSessions({ configDir }: Machine, project: string): Sighting[] {
  const folder = join(configDir, 'sessions');
  return namesIn(folder).flatMap((name) => {
    const pid = Number(/^(\d+)\.json$/.exec(name)?.[1]);
    const record = pid ? readSession(join(folder, name)) : {};
    const version = versionIn(record.version);
    return version && record.cwd === project && isAlive(pid)
      ? [{ version, where: 'is running in this folder now' }]
      : [];
  });
}

const readSession = cachedByStat(
  (file): JsonObject => asObject(parseJson(readRegularFile(file, 1 << 16).bytes?.toString() ?? '')),
);

/** A crashed session leaves its record behind. */
function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}
