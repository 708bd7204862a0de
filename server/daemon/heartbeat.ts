import { SECOND } from '../../shared/time.ts';
import type { Db } from '../store/database.ts';
import { closeOpenSpans, storeHeartbeat } from '../store/history.ts';

export const BEAT_EVERY = 5 * SECOND;
const LONGEST_PAUSE = 3 * BEAT_EVERY;
/** Time services step the clock back a little now and then. */
const LONGEST_STEP_BACK = 2 * SECOND;

export interface HeartbeatHooks {
  /** The machine slept or the clock jumped. */
  woke(gap: { from: number; to: number }): void;
  /** The open spans were ended, so every guard's standing must be recorded anew. */
  resumed(): void;
}

/** Vouches for the time since its last beat, unless the machine slept or something could not be stored. */
export class Heartbeat {
  readonly #db: Db;
  readonly #hooks: HeartbeatHooks;
  #last = Date.now();
  /** True at start too: the spans that the last run left open end at its last beat. */
  #interrupted = true;

  constructor(db: Db, hooks: HeartbeatHooks) {
    this.#db = db;
    this.#hooks = hooks;
  }

  /** Runs `write` in one transaction with a beat, and gives it the time. Throws if it cannot be stored. */
  beat(write: (now: number) => void): void {
    const clock = Date.now();
    const jumped = clock - this.#last > LONGEST_PAUSE || this.#last - clock > LONGEST_STEP_BACK;
    const gap = { from: this.#last, to: clock };
    const now = jumped ? clock : Math.max(clock, this.#last);
    const resuming = jumped || this.#interrupted;
    this.#last = now;
    this.#interrupted = true;
    if (jumped) this.#hooks.woke(gap);
    this.#db.transaction(() => {
      if (resuming) closeOpenSpans(this.#db);
      storeHeartbeat(this.#db, now);
      write(now);
    });
    this.#interrupted = false;
    if (resuming) this.#hooks.resumed();
  }
}
