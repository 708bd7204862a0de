import { accessSync, constants } from 'node:fs';
import { delimiter, join, resolve, sep } from 'node:path';
import { namesIn, realPathOf, statOf } from '../claude/disk.ts';
import { foldersUpFrom, repositoryOf } from '../claude/repository.ts';
import type { Launch } from '../claude/types.ts';
import { perObject } from './memo.ts';

/** True for the folder itself too. */
export function isWithin(path: string, folder: string): boolean {
  return path === folder || path.startsWith(folder.endsWith(sep) ? folder : folder + sep);
}

/** Drops each folder that lies within another of the list. */
export function outermost(folders: string[]): string[] {
  const distinct = [...new Set(folders)];
  return distinct.filter((folder) => !distinct.some((other) => other !== folder && isWithin(folder, other)));
}

export function realPathOrNull(path: string): string | null {
  return statOf(path) ? realPathOf(path) : null;
}

export function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/** Every place on `searchPath` that has the program, in the order that a shell tries them. */
export function findPrograms(name: string, searchPath: string, cwd: string): string[] {
  return searchPath
    .split(delimiter)
    .map((folder) => resolve(cwd, folder, name))
    .filter((path) => statOf(path)?.isFile() && isExecutable(path));
}

/** What a guard would call the project: the checkout or, outside one, the nearest folder above with a `.claude`. */
export const projectRootOf = perObject(({ project, machine }: Pick<Launch, 'project' | 'machine'>): string => {
  const above = foldersUpFrom(project).filter((folder) => !isWithin(machine.home, folder));
  // Stating an expectation in a subfolder does not make it a project.
  const isConfigured = (folder: string): boolean =>
    namesIn(join(folder, '.claude')).some((name) => name !== 'guardwatch.json');
  return repositoryOf(project)?.root ?? above.find(isConfigured) ?? project;
});
