import { existsSync } from 'node:fs';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Monitor } from '../guards/monitor.ts';
import { isWithin } from '../probe/paths.ts';
import { outsideWrites } from '../store/database.ts';
import { Backlog } from './backlog.ts';
import { Board } from './board.ts';
import { Discovery } from './discovery.ts';
import { BEAT_EVERY } from './heartbeat.ts';
import { Ledger } from './ledger.ts';
import { Lookout } from './lookout.ts';
import { assessAgain, type Crew, loseSightOf, readProject } from './loop.ts';
import { Probes } from './probes.ts';
import { Roster } from './roster.ts';

/** Decides when a project goes round the loop: at start, on a change, on request, and again after a failure. */
export class Driver extends Board implements Monitor {
  readonly roster = new Roster(this.db);
  readonly #backlog = new Backlog(
    (folder) => this.#turn(folder, readProject),
    () => this.#onAllRead(),
  );
  readonly #lookout: Lookout = new Lookout(this, {
    changed: (folders) => this.#backlog.addFirst(folders),
    stateChanged: () => this.#crew.discovery.look(),
    searched: (from) => this.#backlog.addFirst(this.#concernedBy(from)),
  });
  readonly #crew: Crew = {
    board: this,
    roster: this.roster,
    lookout: this.#lookout,
    discovery: new Discovery(this, this.roster, (folders) => this.#backlog.add(folders)),
    probes: new Probes(this, {
      read: (folder) => this.#turn(folder, readProject),
      assess: (folder) => !this.#failed.has(folder) && this.#turn(folder, assessAgain),
      isActive: (folder) => this.roster.isActive(folder),
      mustWait: () => this.#backlog.isLong,
      idle: () => this.#settle(),
    }),
    ledger: new Ledger(this, {
      tables: [this.roster.table, ...this.#lookout.tables],
      woke: () => this.#crew.probes.schedule.repeatRunning(),
      resumed: () => this.#backlog.add([...this.#lookout.readings.keys()]),
    }),
  };
  readonly #failed = new Set<string>();
  #phase: 'discovering' | 'reading' | 'probing' | 'settled' | 'stopped' = 'discovering';
  #outsideWrites = outsideWrites(this.db);
  #timer: NodeJS.Timeout | undefined;

  /** With few projects, resolves once they are read. With many, it resolves at once and they follow. */
  async start(named: string[]): Promise<void> {
    for (const folder of named) this.roster.name(folder);
    this.#lookout.watchForProjects(named, Date.now());
    this.#crew.ledger.beat();
    this.#timer = setInterval(() => this.#tick(), BEAT_EVERY);
    const folders = this.roster.list().map(({ folder }) => folder);
    // One that has moved must take its guards along before its new place is read as a new project.
    this.#backlog.add([...folders.filter((folder) => !existsSync(folder)), ...folders]);
    await Promise.race([this.#discoverFirst(), nextTurn()]);
  }

  stop(): void {
    this.#phase = 'stopped';
    clearInterval(this.#timer);
    this.#crew.probes.schedule.stop();
    this.#crew.ledger.beat();
    this.#lookout.close();
  }

  get loading(): boolean {
    return this.#phase === 'discovering' || this.#phase === 'reading';
  }

  refresh(folder?: string): void {
    for (const one of folder === undefined ? [...this.#lookout.readings.keys()] : [folder])
      this.#turn(one, readProject);
    if (this.#backlog.size === 0) this.#onAllRead();
  }

  probe(id: string): Promise<void> {
    return this.#crew.probes.schedule.add(id, 'request');
  }

  /** Takes in what commands have stored, and extends history up to now, so that whatever is shown next is stored. */
  catchUp(): void {
    this.#crew.ledger.beat();
    const writes = outsideWrites(this.db);
    if (writes === this.#outsideWrites) return;
    this.#outsideWrites = writes;
    this.#backlog.add([...this.#lookout.readings.keys()]);
    this.#backlog.workIfShort();
  }

  #turn(folder: string, work: (crew: Crew, folder: string) => unknown): void {
    if (this.#phase === 'stopped') return;
    this.#failed.delete(folder);
    if (this.attempt(`Assessing ${folder}`, () => work(this.#crew, folder))) return;
    loseSightOf(this.#crew, folder);
    this.#failed.add(folder);
  }

  #tick(): void {
    this.catchUp();
    this.#lookout.sweep();
    this.#crew.discovery.lookIfDue();
    this.#backlog.add([...this.#failed]);
  }

  #concernedBy(from: string): string[] {
    const hasMove = (folder: string): unknown => this.project(folder)?.moves.some((move) => move.from === from);
    return this.roster.list().flatMap(({ folder }) => (isWithin(folder, from) || hasMove(folder) ? [folder] : []));
  }

  async #discoverFirst(): Promise<void> {
    await this.#crew.discovery.findProjects().catch((error) => this.report('Looking for projects', error));
    if (this.#phase !== 'discovering') return;
    this.#phase = 'reading';
    this.roster.forgetLeftOvers();
    this.#backlog.workIfShort();
  }

  #onAllRead(): void {
    this.#crew.probes.schedule.fillSoon();
    if (this.#phase === 'stopped' || this.#phase === 'discovering') return;
    this.#lookout.tidy();
    if (this.#phase !== 'reading') return;
    this.#phase = 'probing';
    this.events.emit('changed', 'status');
    this.#settle();
  }

  #settle(): void {
    if (this.#phase !== 'probing' || this.#crew.probes.schedule.busy) return;
    this.#phase = 'settled';
    this.announce('settled');
  }
}
