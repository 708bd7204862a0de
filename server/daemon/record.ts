import { basename } from 'node:path';
import type { GuardDetail } from '../../shared/guard.ts';
import { isBroken } from '../../shared/states.ts';
import type { Marker } from '../../shared/status.ts';
import { SECOND } from '../../shared/time.ts';
import type { ProjectView } from '../guards/monitor.ts';
import type { Db } from '../store/database.ts';
import { addMarker, recordStanding } from '../store/history.ts';
import { type LastSeen, readLastSeen, saveLastSeen } from '../store/projects.ts';
import type { Sighting } from './view.ts';

/** A guard that waits this long for a probe is recorded as not proven. A shorter wait is left as a gap. */
const PROBING_COUNTS_AFTER = 3 * SECOND;

/** Writes assessments down as spans and markers. */
export class Recorder {
  readonly #db: Db;
  readonly #probing = new Map<string, { since: number; guard: GuardDetail; recorded: boolean }>();

  constructor(db: Db) {
    this.#db = db;
  }

  record({ view, lastSeen, unobserved }: Sighting, previous: ProjectView | null, now: number): void {
    const { guards } = view.assessment;
    const ids = new Set(guards.map((guard) => guard.id));
    this.end(previous?.assessment.guards.filter((guard) => !ids.has(guard.id)) ?? [], now);
    for (const guard of guards) {
      if (unobserved.has(guard.id)) this.end([guard], now);
      else if (guard.probing && !isBroken(guard.state) && guard.state !== 'off') this.#awaitProbe(guard, now);
      else {
        this.#probing.delete(guard.id);
        recordStanding(this.#db, guard.id, guard, now);
      }
    }
    this.#markEdits(readLastSeen(this.#db, view.folder), lastSeen, now);
    this.#markMoves(view);
    saveLastSeen(this.#db, view.folder, lastSeen);
  }

  /** Starts a gap for these guards. */
  end(guards: GuardDetail[], now: number): void {
    for (const { id } of guards) {
      this.#probing.delete(id);
      recordStanding(this.#db, id, null, now);
    }
  }

  recordLongWaits(now: number): void {
    for (const [id, wait] of this.#probing) {
      if (wait.recorded || now - wait.since < PROBING_COUNTS_AFTER) continue;
      recordStanding(this.#db, id, { state: 'unproven', failMode: wait.guard.failMode }, wait.since);
      wait.recorded = true;
    }
  }

  /** After a gap, no wait may be dated from before it. */
  forgetWaits(): void {
    this.#probing.clear();
  }

  #awaitProbe(guard: GuardDetail, now: number): void {
    if (this.#probing.has(guard.id)) return;
    this.#probing.set(guard.id, { since: now, guard, recorded: false });
    recordStanding(this.#db, guard.id, null, now);
  }

  #markEdits(before: LastSeen, after: LastSeen, at: number): void {
    const entries = new Map(before.guards.map(({ id, entry }) => [id, entry]));
    const wasEdited = (path: string): boolean => {
      const [old, current] = [before.files[path]?.hash, after.files[path]?.hash];
      return old !== undefined && current !== undefined && old !== current;
    };
    for (const { id, entry, place, files } of after.guards) {
      if ((entries.get(id) ?? entry) !== entry) {
        addMarker(this.#db, id, {
          at,
          kind: 'settings-edit',
          label: `Its entry in ${basename(place.file)} was edited`,
        });
      }
      const script = files.find(wasEdited);
      if (script) addMarker(this.#db, id, { at, kind: 'script-edit', label: `${basename(script)} was edited` });
    }
  }

  /** A move keeps its time, so writing its marker again only brings the place up to date. */
  #markMoves({ moves }: ProjectView): void {
    for (const { from, to, at, guardIds } of moves) {
      const marker: Marker = { at, kind: 'folder-moved', label: to ? `${from} moved to ${to}` : `${from} disappeared` };
      for (const id of guardIds) addMarker(this.#db, id, marker);
    }
  }
}
