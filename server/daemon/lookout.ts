import { delimiter, join, resolve } from 'node:path';
import { count } from '../../shared/wording.ts';
import { launchFor } from '../claude/launch.ts';
import { discoveryPaths } from '../claude/projects.ts';
import { takeInventory } from '../guards/inventory.ts';
import type { Monitor } from '../guards/monitor.ts';
import { environmentOf } from '../probe/needs.ts';
import type { Target } from '../probe/types.ts';
import { tracedPaths } from '../store/evidence.ts';
import { readLastSeen } from '../store/projects.ts';
import type { Saved } from '../store/saved-map.ts';
import { Landmarks } from '../watch/landmarks.ts';
import { Watcher } from '../watch/watcher.ts';
import { findLosses, type Whereabouts, whereabouts } from './losses.ts';
import type { Reading } from './view.ts';

export interface LookoutHooks {
  changed(folders: string[]): void;
  /** Claude Code's own state has changed, or a named folder has come or gone. */
  stateChanged(): void;
  /** The search for this folder is over, whether or not it was found. */
  searched(from: string): void;
}

/** A project's key in the watcher is its folder. */
const STATE_KEY = 'state';
const MOST_LOOKS = 3;

/** Reads projects from disk, and says when what it read has changed. */
export class Lookout {
  readonly readings = new Map<string, Reading>();
  readonly #monitor: Monitor;
  readonly #watcher: Watcher;
  readonly #landmarks: Landmarks;
  readonly #statePaths: string[];

  constructor(monitor: Monitor, hooks: LookoutHooks) {
    this.#monitor = monitor;
    this.#statePaths = discoveryPaths(monitor.machine);
    this.#landmarks = new Landmarks(monitor.db, monitor.machine.home, hooks.searched);
    this.#watcher = new Watcher((keys) => {
      hooks.changed(keys.filter((key) => key !== STATE_KEY));
      if (keys.includes(STATE_KEY)) hooks.stateChanged();
    });
  }

  whereabouts(folder: string): Whereabouts {
    return whereabouts(this.#landmarks, folder);
  }

  read(folder: string): Reading {
    const readAt = Date.now();
    let reading = this.#look(folder);
    for (let looks = 1; reading.losses.outdated && looks < MOST_LOOKS; looks++) reading = this.#look(folder);
    const { hidden } = reading.losses;
    const unreadable = `The system does not let guardwatch read ${hidden[0]}, so the guards there are not being watched. On macOS, allow it under Privacy & Security, Files & Folders.`;
    this.#monitor.warn(`unreadable ${folder}`, hidden.length > 0 ? unreadable : null);
    this.readings.set(folder, reading);
    this.#watch(reading, readAt);
    return reading;
  }

  #watch({ folder, inventory, losses: { moved, vanished } }: Reading, readAt: number): void {
    const causes = [...[...moved.values()].map(({ move }) => move), ...vanished.map(({ cause }) => cause)];
    const paths = [
      ...inventory.watchPaths.filter((path) => !this.#statePaths.includes(path)),
      ...inventory.subjects.flatMap(programPaths),
      ...inventory.subjects.flatMap(({ id, fingerprint }) => tracedPaths(this.#monitor.db, id, fingerprint)),
      ...vanished.map(({ guard }) => guard.place.file),
      ...causes.flatMap((cause) => ('to' in cause && cause.to ? [cause.to] : [])),
    ];
    this.#watcher.watch(folder, paths, readAt);
  }

  forget(folder: string): void {
    this.#watcher.unwatch(folder);
    this.readings.delete(folder);
    this.#monitor.warn(`unreadable ${folder}`, null);
  }

  watchForProjects(named: Iterable<string>, readAt: number): void {
    const settings = [...named].map((folder) => join(folder, '.claude', 'settings.json'));
    this.#watcher.watch(STATE_KEY, [...this.#statePaths, ...settings], readAt);
  }

  sweep(): void {
    this.#watcher.sweep();
    const refused = this.#watcher.refusedFolders;
    this.#monitor.warn(
      'watch limit',
      refused === 0
        ? null
        : `The system's limit on file watches is used up, so changes in ${count(refused, 'folder')} show only after up to five seconds. On Linux, raise fs.inotify.max_user_watches and fs.inotify.max_user_instances.`,
    );
  }

  /** Forgets the moves and folders that no project needs. Call it only while no project waits to be read. */
  tidy(): void {
    const moves = this.#monitor.projects().flatMap((view) => view.moves);
    this.#landmarks.keepMoves(new Set(moves.map((move) => move.from)));
    this.#landmarks.keepLandmarks(new Set([...this.readings.values()].flatMap(({ losses }) => losses.landmarks)));
  }

  get tables(): Saved[] {
    return this.#landmarks.tables;
  }

  close(): void {
    this.#watcher.close();
    this.#landmarks.close();
  }

  #look(folder: string): Reading {
    const { db, machine } = this.#monitor;
    const inventory = takeInventory(db, launchFor(machine, folder));
    return { folder, inventory, losses: findLosses(this.#landmarks, inventory, readLastSeen(db, folder)) };
  }
}

/** Where a hook's programs are and, for one that is missing, everywhere that it could turn up. */
function programPaths(target: Target): string[] {
  const searched = (): string[] => (environmentOf(target).PATH ?? '').split(delimiter);
  return target.anatomy.programs.flatMap(
    ({ name, path }) => path ?? searched().map((folder) => resolve(target.setup.launch.project, folder, name)),
  );
}
