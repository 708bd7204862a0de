import { HOUR, MINUTE, SECOND } from '../../shared/time.ts';
import { Budget } from './budget.ts';

/** Most urgent first. `first` is a guard with no evidence at start, `recheck` one whose evidence is from before it. */
const URGENCIES = ['request', 'change', 'first', 'recheck', 'timer'] as const;
export type Urgency = (typeof URGENCIES)[number];

export interface Candidate {
  id: string;
  pace: keyof typeof INTERVALS;
  lastProbeAt: number | null;
}

export interface ScheduleHooks {
  /** Probes and publishes. Resolves with the CPU time that it took, and never rejects. */
  probe(id: string, urgency: Urgency): Promise<number>;
  candidates(): Iterable<Candidate>;
  /** Only a request may start now: a break that shows on disk must not wait for probes. Call `fillSoon` when that ends. */
  mustWait(): boolean;
  /** Nothing is waiting or running. */
  idle(): void;
}

interface Job {
  urgency: Urgency;
  waiters: (() => void)[];
}

const AT_A_TIME = 2;
/** A round this long takes minutes. It leaves a place free for a change, and the machine to its user. */
const LONG_ROUND = 100;
/** `unfinished`: its last probe was disturbed and gave no result. `unused`: its project has had no session for a week. */
const INTERVALS = { unfinished: 10 * SECOND, active: 5 * MINUTE, unused: HOUR };
/** Under the promised 5%, as the cost of a probe is known only roughly. */
const TIMED_SHARE = 0.03;
const STAGGER_MS = 250;
const LOOK_AGAIN_MS = 10 * SECOND;

/** Decides which guard is probed when. */
export class Schedule {
  readonly #hooks: ScheduleHooks;
  readonly #waiting = new Map<string, Job>();
  readonly #running = new Map<string, Job>();
  /** A probe may store nothing, as when there is no sandbox, and must not be due again at once. */
  readonly #triedAt = new Map<string, number>();
  readonly #budget = new Budget(TIMED_SHARE, 0);
  #timer: NodeJS.Timeout | undefined;
  #filling: NodeJS.Immediate | undefined;
  #stopped = false;

  constructor(hooks: ScheduleHooks) {
    this.#hooks = hooks;
    this.#planTimed(LOOK_AGAIN_MS);
  }

  get busy(): boolean {
    return this.#waiting.size + this.#running.size > 0;
  }

  has(id: string): boolean {
    return this.#waiting.has(id) || this.#running.has(id);
  }

  /** Resolves when a probe that began after this call has ended. */
  add(id: string, urgency: Urgency): Promise<void> {
    const job = this.#waiting.get(id) ?? { urgency, waiters: [] };
    if (rank(urgency) < rank(job.urgency)) job.urgency = urgency;
    this.#waiting.set(id, job);
    this.fillSoon();
    return new Promise((resolve) => job.waiters.push(resolve));
  }

  /** Not at once: starting a process holds up the event loop, and the change is to be shown first. */
  fillSoon(): void {
    this.#filling ??= setImmediate(() => {
      this.#filling = undefined;
      this.#fill();
    });
  }

  /** What ran while the machine slept proves nothing. */
  repeatRunning(): void {
    for (const id of this.#running.keys()) void this.add(id, 'change');
  }

  stop(): void {
    this.#stopped = true;
    clearTimeout(this.#timer);
  }

  #fill(): void {
    while (!this.#stopped && this.#running.size < AT_A_TIME) {
      let next: [string, Job] | undefined;
      for (const entry of this.#waiting) {
        if (!this.#running.has(entry[0]) && (!next || rank(entry[1].urgency) < rank(next[1].urgency))) next = entry;
      }
      if (!next || !this.#mayStart(next[1].urgency)) return;
      void this.#run(...next);
    }
  }

  #mayStart(urgency: Urgency): boolean {
    if (urgency === 'request') return true;
    const isInRound = ({ urgency }: Pick<Job, 'urgency'>): boolean => rank(urgency) > rank('change');
    const isRoundBusy = this.#waiting.size > LONG_ROUND && [...this.#running.values()].some(isInRound);
    return !this.#hooks.mustWait() && !(isRoundBusy && isInRound({ urgency }));
  }

  async #run(id: string, job: Job): Promise<void> {
    this.#waiting.delete(id);
    this.#running.set(id, job);
    const cpuMs = await this.#hooks.probe(id, job.urgency);
    if (job.urgency === 'timer') this.#budget.spend(cpuMs);
    this.#triedAt.set(id, Date.now());
    this.#running.delete(id);
    for (const resolve of job.waiters) resolve();
    this.#fill();
    if (!this.busy && !this.#stopped) this.#hooks.idle();
  }

  /** One at a time, which leaves the other place free for a change. */
  #planTimed(afterMs: number): void {
    if (this.#stopped) return;
    this.#timer = setTimeout(async () => {
      const id = this.#mostOverdue();
      if (id !== undefined) await this.add(id, 'timer');
      this.#planTimed(id === undefined ? LOOK_AGAIN_MS : Math.max(STAGGER_MS, this.#budget.waitMs()));
    }, afterMs);
  }

  /** By multiples of its interval, so that when the budget stretches them, active projects still come round first. */
  #mostOverdue(): string | undefined {
    const now = Date.now();
    let most = { id: undefined as string | undefined, intervals: 1 };
    for (const { id, pace, lastProbeAt } of this.#hooks.candidates()) {
      const age = Math.abs(now - (this.#triedAt.get(id) ?? lastProbeAt ?? 0));
      const intervals = age / INTERVALS[pace];
      if (intervals >= most.intervals && !this.has(id)) most = { id, intervals };
    }
    return most.id;
  }
}

function rank(urgency: Urgency): number {
  return URGENCIES.indexOf(urgency);
}
