import { join, relative, sep } from 'node:path';
import type { GuardDetail } from '../../shared/guard.ts';
import { readRegularFile } from '../claude/files.ts';
import type { Inventory } from '../guards/types.ts';
import type { StoredMove } from '../store/landmarks.ts';
import type { LastSeen } from '../store/projects.ts';
import type { Landmarks } from '../watch/landmarks.ts';
import { isMissing, type Trail, type Walk, walker } from '../watch/trail.ts';

/** What a project has lost to folders that have gone or cannot be read. Found when its inventory is taken. */
export interface Losses {
  /** By the id of a listed guard. `script` says that it is the guard's own script that went. */
  moved: Map<string, { move: StoredMove; script: boolean }>;
  /** By the id of a listed guard. */
  blocked: Map<string, Blockage>;
  /** Guards that are no longer listed, because their settings file is out of reach. */
  vanished: { guard: GuardDetail; cause: StoredMove | Blockage }[];
  /** Folders with settings that guardwatch alone cannot read. */
  hidden: string[];
  /** The folders on the way to the project's files. */
  landmarks: string[];
  files: LastSeen['files'];
  /** The disk changed between the inventory and this look. */
  outdated: boolean;
}

export interface Blockage {
  folder: string;
  /** The system keeps guardwatch out, as macOS's privacy controls do, but may well let Claude Code in. */
  oursAlone: boolean;
}

const SETTINGS_SOURCES = ['managed', 'user', 'project', 'local'];
const BLOCKING_ERRORS = ['EACCES', 'EPERM', 'EIO', 'ESTALE', 'ETIMEDOUT', 'ENOTCONN', 'EHOSTDOWN'];
const TRASH = /\/(\.Trash(es|-\d+)?|Trash\/files)\//;

export function findLosses(landmarks: Landmarks, { setup, subjects }: Inventory, lastSeen: LastSeen): Losses {
  const walk = walker();
  const { project } = setup.launch;
  const clues = { project, files: Object.values(lastSeen.files) };
  const losses: Losses = {
    moved: new Map(),
    blocked: new Map(),
    vanished: [],
    hidden: [],
    landmarks: [],
    files: {},
    outdated: false,
  };
  const trails = [insideOf(project, walk)];

  for (const { id, hook, anatomy } of subjects) {
    trails.push(walk(hook.source.file));
    for (const { path, use, error, hash } of anatomy.files) {
      const trail = walk(path);
      const move = landmarks.moveBehind(trail, clues);
      const blockage = blockageOf(trail);
      const seen = hash ? { realPath: trail.realPath, hash } : lastSeen.files[path];
      if (move && !losses.moved.get(id)?.script) losses.moved.set(id, { move, script: use === 'script' });
      if (blockage) losses.blocked.set(id, blockage);
      if (seen && use !== 'rules') losses.files[path] = seen;
      losses.outdated ||= error === 'ENOENT' ? trail.end.stats !== undefined : !error && isMissing(trail.end);
      trails.push(trail);
    }
  }

  const settings = setup.settingsFiles.map(walk);
  losses.hidden = settings.map(blockageOf).flatMap((blockage) => (blockage?.oursAlone ? blockage.folder : []));

  // A plugin's or a skill's folder is deleted to uninstall it: that is a move only if the settings' folder went too.
  const settingsEnds = new Set(settings.map(({ steps }) => steps.at(-1)?.path));
  const listed = new Set(subjects.map((subject) => subject.id));
  for (const guard of lastSeen.guards.filter(({ id, state }) => !listed.has(id) && state !== 'off')) {
    const trail = walk(guard.place.file);
    const wentWithSettings = SETTINGS_SOURCES.includes(guard.source) || settingsEnds.has(trail.steps.at(-1)?.path);
    const cause = blockageOf(trail) ?? (wentWithSettings ? landmarks.moveBehind(trail, clues) : null);
    if (!cause) continue;
    losses.vanished.push({ guard, cause });
    trails.push(trail);
    for (const path of guard.files) if (lastSeen.files[path]) losses.files[path] = lastSeen.files[path];
  }

  for (const trail of new Set(trails)) landmarks.note(trail);
  losses.landmarks = [...new Set(trails.flatMap(({ steps }) => steps.map((step) => step.path)))];
  return losses;
}

export type Whereabouts = 'here' | 'gone' | 'searching' | { to: string };

/** What became of a project's folder. It is followed only by identity, as a look-alike may not be trusted. */
export function whereabouts(landmarks: Landmarks, folder: string): Whereabouts {
  const walk = walker();
  const { realPath, end } = walk(folder);
  if (end.stats?.isDirectory()) return realPath === folder ? 'here' : { to: realPath };
  if (blockageOf(insideOf(folder, walk))) return 'here';
  let to = landmarks.whereIs(folder);
  if (to === null) {
    const move = landmarks.moveBehind(insideOf(folder, walk), null);
    if (move && landmarks.isSearchingFor(move)) return 'searching';
    to = move?.to ? join(move.to, relative(move.from, folder)) : null;
  }
  return to !== null && !TRASH.test(to) && walk(to).end.stats?.isDirectory() ? { to } : 'gone';
}

/** A trail that has the folder on its way. */
function insideOf(folder: string, walk: Walk): Trail {
  return walk(`${folder}${sep}.claude`);
}

function blockageOf({ steps, realPath, end }: Trail): Blockage | null {
  const folder = steps.at(-1)?.folder;
  // Privacy controls may let a file be looked at, and refuse only to open it.
  const error = end.stats?.isFile() && readRegularFile(realPath, 0).error === 'EPERM' ? 'EPERM' : end.error;
  return folder && BLOCKING_ERRORS.includes(error ?? '') ? { folder, oursAlone: error !== 'EACCES' } : null;
}
