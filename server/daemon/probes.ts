import { examine } from '../guards/examine.ts';
import type { ProjectView } from '../guards/monitor.ts';
import { tracedPaths } from '../store/evidence.ts';
import type { Board } from './board.ts';
import { type Candidate, Schedule, type ScheduleHooks, type Urgency } from './schedule.ts';

export interface ProbeHooks extends Pick<ScheduleHooks, 'mustWait' | 'idle'> {
  read(folder: string): void;
  /** There is new evidence. */
  assess(folder: string): void;
  isActive(folder: string): boolean;
}

const OCCASIONS = { request: 'request', change: 'change', first: 'change', recheck: 'timer', timer: 'timer' } as const;
/** Beyond so many, guards that already have evidence wait for the timer and its budget. */
const MOST_RECHECKED_AT_START = 50;

/** Keeps the evidence up with the guards. */
export class Probes {
  readonly schedule: Schedule;
  readonly #board: Board;
  readonly #hooks: ProbeHooks;
  #rechecked = 0;

  constructor(board: Board, hooks: ProbeHooks) {
    this.#board = board;
    this.#hooks = hooks;
    this.schedule = new Schedule({
      probe: (id, urgency) => this.#probe(id, urgency),
      candidates: () => this.#candidates(),
      mustWait: hooks.mustWait,
      idle: hooks.idle,
    });
  }

  /** Queues the guards that a new inventory shows to be new or changed. */
  catchUp({ inventory, assessment }: ProjectView, previous: ProjectView | undefined): void {
    const before = new Map(previous?.inventory.subjects.map(({ id, fingerprint }) => [id, fingerprint]));
    const unprobed = new Set(
      [...assessment.guards, ...assessment.helpers].flatMap(({ id, probing }) => (probing ? id : [])),
    );
    for (const { id, fingerprint } of inventory.subjects) {
      if (previous && before.get(id) !== fingerprint) void this.schedule.add(id, 'change');
      else if (this.schedule.has(id)) continue;
      else if (unprobed.has(id)) void this.schedule.add(id, 'first');
      else if (!previous && this.#rechecked++ < MOST_RECHECKED_AT_START) void this.schedule.add(id, 'recheck');
    }
  }

  async #probe(id: string, urgency: Urgency): Promise<number> {
    const before = process.cpuUsage();
    const home = this.#board.find(id)?.project.folder;
    // Not all that an inventory depends on is watched, such as a new program earlier on PATH.
    if (home !== undefined && urgency === 'timer') this.#hooks.read(home);
    const found = this.#board.find(id);
    if (!found?.subject) return 0;
    const { folder, inventory } = found.project;
    const { fingerprint } = found.subject;
    const traced = (): string => tracedPaths(this.#board.db, id, fingerprint).join();
    let cpuMs = 0;
    let tracedMore = false;
    try {
      const tracedBefore = traced();
      const assess = (): void => this.#hooks.assess(folder);
      ({ cpuMs } = await examine(this.#board, inventory, found.subject, OCCASIONS[urgency], assess));
      tracedMore = traced() !== tracedBefore;
      this.#board.warn('Probing', null);
    } catch (error) {
      this.#board.report('Probing', error);
    }
    // Reading the project is what has its files watched.
    if (tracedMore) this.#hooks.read(folder);
    else this.#hooks.assess(folder);
    const { user, system } = process.cpuUsage(before);
    return cpuMs + (user + system) / 1000;
  }

  *#candidates(): Generator<Candidate> {
    for (const { folder, assessment } of this.#board.projects()) {
      const usual = this.#hooks.isActive(folder) ? 'active' : 'unused';
      for (const { id, probing, lastProbeAt } of assessment.guards) {
        yield { id, lastProbeAt, pace: probing ? 'unfinished' : usual };
      }
      for (const { id, lastProbeAt } of assessment.helpers) yield { id, lastProbeAt, pace: 'unused' };
    }
  }
}
