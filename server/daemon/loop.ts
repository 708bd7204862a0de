import { existsSync } from 'node:fs';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Monitor, ProjectView } from '../guards/monitor.ts';
import { isWithin } from '../probe/paths.ts';
import { outsideWrites } from '../store/database.ts';
import { moveProjectGuards } from '../store/guards.ts';
import { Backlog } from './backlog.ts';
import { Board } from './board.ts';
import { Discovery } from './discovery.ts';
import { BEAT_EVERY } from './heartbeat.ts';
import { Ledger } from './ledger.ts';
import { Lookout } from './lookout.ts';
import { Probes } from './probes.ts';
import { Roster } from './roster.ts';
import { sight, unseenProject } from './view.ts';

/** Joins the parts: a change on disk leads to `read`, that or a probe to `assess`, and that to history and alerts. */
export class Loop extends Board implements Monitor {
  readonly roster = new Roster(this.db);
  readonly #backlog = new Backlog(
    (folder) => this.#read(folder),
    () => this.#onAllRead(),
  );
  readonly #lookout: Lookout = new Lookout(this, {
    changed: (folders) => this.#backlog.addFirst(folders),
    stateChanged: () => this.#discovery.look(),
    searched: (from) => this.#backlog.addFirst(this.#concernedBy(from)),
  });
  readonly #discovery: Discovery = new Discovery(this, this.roster, (folders) => this.#backlog.add(folders));
  readonly #probes: Probes = new Probes(this, {
    read: (folder) => this.#read(folder),
    assess: (folder) => !this.#failed.has(folder) && this.#forProject(folder, () => this.#assess(folder)),
    isActive: (folder) => this.roster.isActive(folder),
    idle: () => this.#settle(),
  });
  readonly #ledger: Ledger = new Ledger(this, {
    tables: [this.roster.table, ...this.#lookout.tables],
    woke: () => this.#probes.schedule.repeatRunning(),
    resumed: () => this.#backlog.add([...this.#lookout.readings.keys()]),
  });
  readonly #failed = new Set<string>();
  #phase: 'discovering' | 'reading' | 'probing' | 'settled' | 'stopped' = 'discovering';
  #outsideWrites = outsideWrites(this.db);
  #timer: NodeJS.Timeout | undefined;

  #read(folder: string): void {
    this.#forProject(folder, () => {
      const project = this.roster.get(folder);
      if (!project) return;
      const place = project.ignored ? 'ignored' : this.#lookout.whereabouts(folder);
      if (place !== 'here') return this.#leave(folder, place);
      this.#discovery.noteTrust(folder);
      const { inventory } = this.#lookout.read(folder);
      this.roster.noteHooks(inventory);
      if (this.roster.hasLapsed(inventory.setup)) return this.#leave(folder, 'lapsed');
      const previous = this.project(folder);
      const view = this.#assess(folder);
      if (view) this.#probes.catchUp(view, previous);
    });
  }

  #assess(folder: string): ProjectView | undefined {
    const reading = this.#lookout.readings.get(folder);
    if (!reading) return undefined;
    const sighting = sight(this.db, reading);
    this.show(folder, sighting.view);
    this.#ledger.enter(sighting);
    return sighting.view;
  }

  #leave(folder: string, why: 'ignored' | 'lapsed' | 'searching' | 'gone' | { to: string }): void {
    this.#lookout.forget(folder);
    this.show(folder, null);
    if (why === 'gone') this.roster.remove(folder);
    if (typeof why === 'object') this.roster.move(folder, why.to);
    this.#ledger.drop(folder);
    if (typeof why !== 'object') return;
    if (!this.project(why.to)) moveProjectGuards(this.db, folder, why.to);
    this.#read(why.to);
  }

  #tick(): void {
    this.catchUp();
    this.#lookout.sweep();
    this.#discovery.lookIfDue();
    this.#backlog.add([...this.#failed]);
  }

  /** With few projects, resolves once they are read. With many, it resolves at once and they follow. */
  async start(named: string[]): Promise<void> {
    for (const folder of named) this.roster.name(folder);
    this.#lookout.watchForProjects(named, Date.now());
    this.#ledger.beat();
    this.#timer = setInterval(() => this.#tick(), BEAT_EVERY);
    const folders = this.roster.list().map(({ folder }) => folder);
    // One that has moved must take its guards along before its new place is read as a new project.
    this.#backlog.add([...folders.filter((folder) => !existsSync(folder)), ...folders]);
    await Promise.race([this.#discoverFirst(), nextTurn()]);
  }

  async #discoverFirst(): Promise<void> {
    await this.#discovery.findProjects().catch((error) => this.report('Looking for projects', error));
    if (this.#phase !== 'discovering') return;
    this.#phase = 'reading';
    this.roster.forgetLeftOvers();
    this.#backlog.workIfShort();
  }

  stop(): void {
    this.#phase = 'stopped';
    clearInterval(this.#timer);
    this.#probes.schedule.stop();
    this.#ledger.beat();
    this.#lookout.close();
  }

  get loading(): boolean {
    return this.#phase === 'discovering' || this.#phase === 'reading';
  }

  refresh(folder?: string): void {
    for (const one of folder === undefined ? [...this.#lookout.readings.keys()] : [folder]) this.#read(one);
    if (this.#backlog.size === 0) this.#onAllRead();
  }

  probe(id: string): Promise<void> {
    return this.#probes.schedule.add(id, 'request');
  }

  /** Takes in what commands have stored, and extends history up to now, so that whatever is shown next is stored. */
  catchUp(): void {
    this.#ledger.beat();
    const writes = outsideWrites(this.db);
    if (writes === this.#outsideWrites) return;
    this.#outsideWrites = writes;
    this.#backlog.add([...this.#lookout.readings.keys()]);
    this.#backlog.workIfShort();
  }

  /** A project that cannot be assessed shows as not proven, has a gap, and is tried again at the next tick. */
  #forProject(folder: string, work: () => void): void {
    if (this.#phase === 'stopped') return;
    this.#failed.delete(folder);
    if (this.attempt(`Assessing ${folder}`, work)) return;
    const view = this.project(folder);
    if (view) this.show(folder, unseenProject(view));
    this.#ledger.pause(folder);
    this.#failed.add(folder);
  }

  #concernedBy(from: string): string[] {
    const hasMove = (folder: string): unknown => this.project(folder)?.moves.some((move) => move.from === from);
    return this.roster.list().flatMap(({ folder }) => (isWithin(folder, from) || hasMove(folder) ? [folder] : []));
  }

  #onAllRead(): void {
    if (this.#phase === 'stopped' || this.#phase === 'discovering') return;
    this.#lookout.tidy();
    if (this.#phase !== 'reading') return;
    this.#phase = 'probing';
    this.events.emit('changed', 'status');
    this.#settle();
  }

  #settle(): void {
    if (this.#phase !== 'probing' || this.#probes.schedule.busy) return;
    this.#phase = 'settled';
    this.announce('settled');
  }
}
