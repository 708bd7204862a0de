import { accessSync, constants, existsSync, realpathSync, type Stats, statSync } from 'node:fs';
import { delimiter, dirname, join, resolve, sep } from 'node:path';

/** True for the folder itself too. */
export function isWithin(path: string, folder: string): boolean {
  return path === folder || path.startsWith(folder.endsWith(sep) ? folder : folder + sep);
}

/** Drops each folder that lies within another of the list. */
export function outermost(folders: string[]): string[] {
  const distinct = [...new Set(folders)];
  return distinct.filter((folder) => !distinct.some((other) => other !== folder && isWithin(folder, other)));
}

/** Null for anything that cannot be reached: missing, forbidden, a symlink loop. */
export function statOrNull(path: string): Stats | null {
  try {
    return statSync(path, { throwIfNoEntry: false }) ?? null;
  } catch {
    return null;
  }
}

export function realPathOrNull(path: string): string | null {
  return statOrNull(path) && realpathSync.native(path);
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
    .filter((path) => statOrNull(path)?.isFile() && isExecutable(path));
}

/** The top of the git checkout that holds the folder. */
export function checkoutRoot(folder: string): string | null {
  if (existsSync(join(folder, '.git'))) return folder;
  return dirname(folder) === folder ? null : checkoutRoot(dirname(folder));
}
