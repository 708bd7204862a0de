import { basename, dirname, join, relative } from 'node:path';
import { statOf } from '../claude/disk.ts';
import { discoverProjects } from '../claude/projects.ts';
import { foldersUpFrom } from '../claude/repository.ts';
import { readHookFile } from '../probe/anatomy/read-file.ts';
import { isWithin } from '../probe/paths.ts';
import type { Target } from '../probe/types.ts';
import type { Db } from '../store/database.ts';
import { guardsOfProject } from '../store/guards.ts';
import { readMoves } from '../store/landmarks.ts';
import { foldersNear } from '../watch/search.ts';
import { visitInSlices } from '../watch/slices.ts';
import { resolveLinks } from './draft.ts';
import { isShared } from './paths.ts';

/** A script that is not at `path`, and the id of its hook. */
interface MissingScript {
  id: string;
  path: string;
}

type Found = { folder: string; byName: boolean } | { obstacle: string };

/** A script of the same name in one of these is someone else's, or not meant to run. */
const NOT_A_NEW_HOME =
  /(^|\/)(tests?|__tests__|fixtures?|examples?|samples?|templates?|vendor|third.party|downloads|plugins|file-history|node_modules)(\/|$)/i;
const TRASH = /\/\.?Trash\b/;

/** Where the folder of these scripts is now: as the daemon saw it move, or else by the scripts' names. */
export async function findNewFolder(db: Db, target: Target, scripts: MissingScript[]): Promise<Found | null> {
  const old = dirname(scripts[0]?.path ?? '');
  const holds = (folder: string): MissingScript[] =>
    scripts.filter(({ path }) => statOf(join(folder, basename(path)))?.isFile());
  const seen = readMoves(db)
    .flatMap(({ from, to }) =>
      to && isWithin(resolveLinks(old), from) ? join(to, relative(from, resolveLinks(old))) : [],
    )
    .find((folder) => holds(folder).length > 0 && !TRASH.test(folder));
  const candidates = seen ? [seen] : await search(target, scripts[0]?.path ?? '', (folder) => holds(folder).length > 0);

  const hashes = new Map(
    guardsOfProject(db, target.setup.launch.project).map(({ id, traits }) => [id, traits.scriptHash]),
  );
  const likeness = (folder: string): number =>
    holds(folder).reduce(
      (sum, { id, path }) => sum + (readHookFile(join(folder, basename(path))).hash === hashes.get(id) ? 2 : 1),
      0,
    );
  const [best, second] = candidates.sort((a, b) => likeness(b) - likeness(a));
  if (!best) return null;
  if (second && likeness(second) === likeness(best))
    return { obstacle: `Both ${best} and ${second} hold scripts of that name, and nothing tells which is meant.` };
  if (isShared(target.hook) && projectFolders(target).some((project) => isWithin(best, project)))
    return { obstacle: `${best} is inside one project, and these settings apply to all. Move the folder out of it.` };
  return { folder: best, byName: !seen };
}

/** In the project first. The home folder is searched only for a script that was there, and never in other projects. */
async function search(target: Target, script: string, isMatch: (folder: string) => boolean): Promise<string[]> {
  const { project, machine } = target.setup.launch;
  const areas = [
    ...(isShared(target.hook) ? [] : [project]),
    ...(isWithin(script, machine.home) && (isShared(target.hook) || !isWithin(script, project)) ? [machine.home] : []),
  ];
  for (const area of areas) {
    const start = isWithin(script, area) ? script : join(area, basename(script));
    const above = foldersUpFrom(dirname(start)).filter((folder) => isWithin(folder, area));
    const found = new Map<string, string>();
    const visit = (folder: string): void => {
      if (isMatch(folder) && isOwn(folder, area, above) && !found.has(resolveLinks(folder)))
        found.set(resolveLinks(folder), folder);
    };
    above.forEach(visit);
    await visitInSlices(foldersNear(start, area), visit);
    const others = area === project ? [] : projectFolders(target);
    const folders = [...found.values()].filter((folder) => !others.some((other) => isWithin(folder, other)));
    if (folders.length > 0) return folders;
  }
  return [];
}

/** Not among examples or in the trash, nor in another checkout or project that lies inside the area. */
function isOwn(folder: string, area: string, oldFolders: string[]): boolean {
  const entered = foldersUpFrom(folder).filter((each) => isWithin(each, area) && !oldFolders.includes(each));
  const path = entered.map((each) => basename(each)).join('/');
  const isForeign = (each: string): boolean =>
    Boolean(statOf(join(each, '.claude')) || statOf(join(each, '.git'))?.isFile());
  return !NOT_A_NEW_HOME.test(path) && !TRASH.test(folder) && !entered.some(isForeign);
}

function projectFolders({ setup }: Target): string[] {
  const { project, machine } = setup.launch;
  const folders = [project, ...discoverProjects(machine).map(({ folder }) => folder)];
  return folders.filter((folder) => !isWithin(machine.configDir, folder) && !isWithin(machine.home, folder));
}
