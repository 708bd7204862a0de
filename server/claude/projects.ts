import { isAbsolute, join } from 'node:path';
import { cachedByStat, namesIn, realPathOf, statOf } from './disk.ts';
import { stateFile, transcriptsFolder } from './machine.ts';
import { foldersUpFrom, repositoryOf } from './repository.ts';
import { readState } from './state-file.ts';
import { startFolderOf, transcriptsIn } from './transcript-heads.ts';
import type { Machine } from './types.ts';

export interface KnownProject {
  folder: string;
  lastUsedAt: number | null;
}

/** How many of a folder's newest transcripts are opened: two start folders can share one transcript folder. */
const SAMPLED_TRANSCRIPTS = 3;

/** The existing folders that the user has trusted in Claude Code or started it in, most recently used first. */
export function discoverProjects(machine: Machine): KnownProject[] {
  const latest = new Map<string, KnownProject>();
  for (const project of [...sightProjects(machine)].sort((a, b) => (b.lastUsedAt ?? 0) - (a.lastUsedAt ?? 0))) {
    if (!latest.has(project.folder)) latest.set(project.folder, project);
  }
  return [...latest.values()];
}

/** The same folders, with repeats and in no order, for a caller that must not block while they are all looked for. */
export function* sightProjects(machine: Machine): Generator<KnownProject> {
  for (const [folder, { trusted, lastStartedAt }] of readState(machine).projects) {
    if (trusted && isAbsolute(folder)) yield* ifExists(folder, lastStartedAt);
  }
  const root = transcriptsFolder(machine);
  for (const name of namesIn(root)) {
    for (const { folder, file } of latestSessionsIn(join(root, name)))
      yield* ifExists(folder, statOf(file)?.mtimeMs ?? null);
  }
}

function ifExists(folder: string, lastUsedAt: number | null): KnownProject[] {
  return statOf(folder)?.isDirectory() ? [{ folder: realPathOf(folder), lastUsedAt }] : [];
}

/** What to watch for new projects and versions. */
export function discoveryPaths(machine: Machine): string[] {
  return [stateFile(machine), transcriptsFolder(machine), join(machine.configDir, 'sessions')];
}

/** Trust passes down to subfolders, but not into a repository of their own. */
export function isTrusted(machine: Machine, folder: string): boolean {
  const { projects } = readState(machine);
  const repository = repositoryOf(folder);
  const above = foldersUpFrom(folder);
  const within = repository ? [...above.slice(0, above.indexOf(repository.root) + 1), repository.mainRoot] : above;
  return within.some((candidate) => projects.get(candidate)?.trusted);
}

/** Looked at again when a session is added to the folder or removed from it. */
const latestSessionsIn = cachedByStat((transcripts): { folder: string; file: string }[] => {
  const sessions = [];
  for (const { file } of transcriptsIn(transcripts)) {
    const folder = startFolderOf(file);
    if (folder) sessions.push({ folder, file });
    if (sessions.length === SAMPLED_TRANSCRIPTS) break;
  }
  return sessions;
});
