import { accessSync, constants } from 'node:fs';
import { dirname } from 'node:path';
import { statOf } from '../claude/disk.ts';
import { pluginsFolder } from '../claude/machine.ts';
import { foldersUpFrom } from '../claude/repository.ts';
import { isWithin } from '../probe/paths.ts';
import { resolveLinks } from './draft.ts';
import type { Scene } from './scene.ts';

/** Why this file is not guardwatch's to edit, and whom to send the change to; null if it may be edited. */
export function whyNotOurs(realPath: string, { inventory, standings }: Scene): string | null {
  const { machine, project } = inventory.setup.launch;
  const isIn = (place: string): boolean => isWithin(realPath, resolveLinks(place));
  const sources = standings.map(({ hook }) => hook.source);
  if (isIn(machine.managedDir) || sources.some(({ kind, file }) => kind === 'managed' && isIn(file)))
    return `${realPath} belongs to the managed settings, which guardwatch never edits. Send this change to your administrator.`;

  // A plugin that is developed in the project itself is the user's own.
  const plugin = sources.find(
    ({ kind, pluginRoot }) => kind === 'plugin' && pluginRoot && isIn(pluginRoot) && pluginRoot !== project,
  );
  if (plugin || isIn(pluginsFolder(machine)))
    return `${realPath} belongs to ${plugin ? `the plugin ${plugin.name}` : 'a plugin'}, and its next update would undo an edit. Send this change to the plugin's author.`;

  const folder = foldersUpFrom(dirname(realPath)).find((path) => statOf(path));
  return [realPath, folder].every((path) => !path || !statOf(path) || isWritable(path))
    ? null
    : `${realPath} is read-only for you. Send this change to whoever owns it.`;
}

function isWritable(path: string): boolean {
  try {
    accessSync(path, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}
