import { EventEmitter } from 'node:events';
import { type GuardDetail, isError } from '../../shared/guard.ts';
import { isBroken } from '../../shared/states.ts';
import { errorMessage } from '../../shared/wording.ts';
import type { Machine } from '../claude/types.ts';
import type { GuardView, MonitorEvents, ProjectView } from '../guards/monitor.ts';
import type { Sandbox } from '../probe/sandbox.ts';
import { type Db, isDamage, storageTrouble } from '../store/database.ts';
import { writeLog } from './log.ts';

export interface Surroundings {
  db: Db;
  dataFolder: string;
  machine: Machine;
  sandbox: Sandbox;
  address: string;
  demo: boolean;
  /** The database turned out to be damaged. */
  onDamage(): void;
}

const REST_MS_A_GUARD = 2;

/** What the daemon shows now: each project's latest view, and trouble of its own. */
export class Board {
  readonly db: Db;
  readonly dataFolder: string;
  readonly machine: Machine;
  readonly sandbox: Sandbox;
  readonly address: string;
  readonly demo: boolean;
  readonly events = new EventEmitter<MonitorEvents>().setMaxListeners(0);
  readonly #onDamage: () => void;
  readonly #views = new Map<string, ProjectView>();
  readonly #folderOfGuard = new Map<string, string>();
  readonly #warnings = new Map<string, string>();
  #routineNews: NodeJS.Timeout | undefined;

  constructor(surroundings: Surroundings) {
    this.db = surroundings.db;
    this.dataFolder = surroundings.dataFolder;
    this.machine = surroundings.machine;
    this.sandbox = surroundings.sandbox;
    this.address = surroundings.address;
    this.demo = surroundings.demo;
    this.#onDamage = surroundings.onDamage;
  }

  projects(): ProjectView[] {
    return [...this.#views.values()];
  }

  project(folder: string): ProjectView | undefined {
    return this.#views.get(folder);
  }

  find(id: string): GuardView | undefined {
    const project = this.#views.get(this.#folderOfGuard.get(id) ?? '');
    const guard = hooksOf(project).find((hook) => hook.id === id);
    if (!project || !guard) return undefined;
    return { project, guard, subject: project.inventory.subjects.find((subject) => subject.id === id) ?? null };
  }

  warnings(): string[] {
    return [...new Set(this.#warnings.values())];
  }

  warn(key: string, message: string | null): void {
    if ((this.#warnings.get(key) ?? null) === message) return;
    if (message === null) this.#warnings.delete(key);
    else this.#warnings.set(key, message);
    if (message !== null) this.log(message);
    this.events.emit('changed', 'status');
  }

  log(message: string): void {
    writeLog(this.dataFolder, message);
  }

  /** Runs `work`. If it throws, says that `task` failed until it next succeeds. */
  attempt(task: string, work: () => void): boolean {
    try {
      work();
      this.warn(task, null);
      return true;
    } catch (error) {
      this.report(task, error);
      return false;
    }
  }

  report(task: string, error: unknown): void {
    if (isDamage(error)) this.#onDamage();
    const trouble = storageTrouble(error);
    const message = trouble
      ? `History and alerts are not being saved in ${this.dataFolder}: ${trouble}.`
      : `${task} failed: ${errorMessage(error)}`;
    if (!trouble && this.#warnings.get(task) !== message && error instanceof Error) this.log(String(error.stack));
    this.warn(task, message);
  }

  show(folder: string, view: ProjectView | null): void {
    const before = this.#views.get(folder);
    for (const { id } of hooksOf(before)) {
      if (this.#folderOfGuard.get(id) === folder) this.#folderOfGuard.delete(id);
    }
    if (view) this.#views.set(folder, view);
    else this.#views.delete(folder);
    for (const { id } of hooksOf(view)) this.#folderOfGuard.set(id, folder);
    if (alarmsOf(before) !== alarmsOf(view)) this.#tellPages();
    // With many guards, a page that fetched after every probe would always be busy when a break comes.
    else this.#routineNews ??= setTimeout(() => this.#tellPages(), this.#folderOfGuard.size * REST_MS_A_GUARD).unref();
  }

  #tellPages(): void {
    clearTimeout(this.#routineNews);
    this.#routineNews = undefined;
    this.events.emit('changed', 'status');
  }

  /** Tells each part in turn. One part's fault neither stops the others nor undoes what they stored. */
  announce<Name extends keyof MonitorEvents>(name: Name, ...args: MonitorEvents[Name]): void {
    const listeners = (this.events as EventEmitter).rawListeners(name);
    for (const [index, listener] of listeners.entries()) {
      const task = `Passing on the event "${name}" (${index + 1})`;
      try {
        this.db.transaction(() => void listener(...args));
        this.warn(task, null);
      } catch (error) {
        // A change must not be stored without its incident.
        if (name === 'assessed' && storageTrouble(error)) throw error;
        this.report(task, error);
      }
    }
  }
}

function hooksOf(view: ProjectView | null | undefined): GuardDetail[] {
  return view ? [...view.assessment.guards, ...view.assessment.helpers] : [];
}

/** Differs whenever something in a project breaks or is mended. */
function alarmsOf(view: ProjectView | null | undefined): string {
  const broken = hooksOf(view).filter(({ state }) => isBroken(state));
  const errors = view?.assessment.findings.filter(isError) ?? [];
  return [...broken.map(({ id, state }) => id + state), ...errors.map(({ causeId }) => causeId)].join();
}
