import { expireAcceptances } from '../guards/acceptance.ts';
import type { ProjectView } from '../guards/monitor.ts';
import { recordStanding } from '../store/history.ts';
import type { Saved } from '../store/saved-map.ts';
import type { Board } from './board.ts';
import { Heartbeat } from './heartbeat.ts';
import { record } from './record.ts';
import type { Sighting } from './view.ts';

export interface LedgerHooks {
  /** What has changed in them is saved along with each write. */
  tables: Saved[];
  woke(): void;
  /** History has had a gap, so every project must be entered again. */
  resumed(): void;
}

/** Stores each change in one transaction, with what the parts make of it. What cannot be stored becomes a gap. */
export class Ledger {
  readonly #board: Board;
  readonly #hooks: LedgerHooks;
  readonly #heartbeat: Heartbeat;
  /** The last view of each project that was stored. */
  readonly #entered = new Map<string, ProjectView>();

  constructor(board: Board, hooks: LedgerHooks) {
    this.#board = board;
    this.#hooks = hooks;
    this.#heartbeat = new Heartbeat(board.db, {
      woke(gap) {
        board.log(`Nothing was watched from ${new Date(gap.from).toISOString()}: sleep, or a change of the clock.`);
        board.announce('woke', gap);
        hooks.woke();
      },
      resumed: hooks.resumed,
    });
  }

  enter(sighting: Sighting): void {
    const { view } = sighting;
    const previous = this.#entered.get(view.folder) ?? null;
    const stored = this.#write((now) => {
      record(this.#board.db, sighting, previous, now);
      expireAcceptances(this.#board.db, view.folder, view.assessment);
      this.#board.announce('assessed', view, previous);
    });
    if (stored) this.#entered.set(view.folder, view);
  }

  /** Starts a gap for a project's guards. */
  pause(folder: string): void {
    const guards = this.#entered.get(folder)?.assessment.guards ?? [];
    this.#write((now) => {
      for (const { id } of guards) recordStanding(this.#board.db, id, null, now);
    });
  }

  drop(folder: string): void {
    this.pause(folder);
    this.#entered.delete(folder);
    this.#board.announce('dropped', folder);
  }

  /** Extends every guard's history up to now. */
  beat(): void {
    this.#write(() => {});
  }

  #write(work: (now: number) => void): boolean {
    return this.#board.attempt('Saving', () => {
      this.#heartbeat.beat((now) => {
        work(now);
        for (const table of this.#hooks.tables) table.save();
      });
      for (const table of this.#hooks.tables) table.markSaved();
    });
  }
}
