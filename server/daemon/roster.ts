import { IN_USE_FOR, MINUTE } from '../../shared/time.ts';
import type { Setup } from '../claude/types.ts';
import type { Inventory } from '../guards/types.ts';
import type { Db } from '../store/database.ts';
import { listProjects, removeProject, type StoredProject, saveProject } from '../store/projects.ts';
import { isWithin } from '../watch/landmarks.ts';

/** Which start folders guardwatch knows of, and which of them count. */
export class Roster {
  /** With `--project`, or by starting guardwatch there. They are watched for even while they do not exist. */
  readonly named = new Set<string>();
  readonly #db: Db;
  readonly #projects: Map<string, StoredProject>;
  readonly #unsaved = new Set<string>();
  #leftOver: StoredProject[] = [];

  constructor(db: Db) {
    this.#db = db;
    this.#projects = new Map(listProjects(db).map((project) => [project.folder, project]));
  }

  /** Sets aside the folders that an earlier run may have had only because they were named. */
  begin(named: string[]): void {
    this.#leftOver = this.list().filter((one) => !one.ignored && !one.hasOwnHooks && one.lastUsedAt === null);
    for (const { folder } of this.#leftOver) this.#projects.delete(folder);
    for (const folder of named) this.name(folder);
  }

  /** Forgets those that discovery has not brought back. */
  forgetLeftOvers(): void {
    for (const { folder } of this.#leftOver.splice(0)) this.#unsaved.add(folder);
  }

  name(folder: string): void {
    this.named.add(folder);
    this.add(folder, null);
  }

  /** Named ones first, then the most recently used. */
  list(): StoredProject[] {
    const order = ({ folder, lastUsedAt }: StoredProject): number =>
      this.named.has(folder) ? Number.MAX_SAFE_INTEGER : (lastUsedAt ?? 0);
    return [...this.#projects.values()].sort((a, b) => order(b) - order(a));
  }

  get(folder: string): StoredProject | undefined {
    return this.#projects.get(folder);
  }

  /** True if the folder is new, or has come back into use. */
  add(folder: string, lastUsedAt: number | null): boolean {
    const known = this.#projects.get(folder);
    const wasActive = this.isActive(folder);
    if (!known || (lastUsedAt ?? 0) > (known.lastUsedAt ?? 0) + MINUTE) {
      this.update(folder, { lastUsedAt: lastUsedAt === null ? null : Math.round(lastUsedAt) });
    }
    return !known || this.isActive(folder) !== wasActive;
  }

  update(folder: string, changes: Partial<StoredProject>): void {
    const known = this.#projects.get(folder) ?? { ignored: false, hasOwnHooks: false, lastUsedAt: null };
    this.#projects.set(folder, { ...known, ...changes, folder });
    this.#unsaved.add(folder);
  }

  move(from: string, to: string): void {
    this.update(to, this.get(to) ?? this.get(from) ?? {});
    if (this.named.has(from)) this.named.add(to);
    this.remove(from);
  }

  remove(folder: string): void {
    this.#projects.delete(folder);
    this.#unsaved.add(folder);
  }

  isActive(folder: string): boolean {
    return this.named.has(folder) || (this.#projects.get(folder)?.lastUsedAt ?? 0) > Date.now() - IN_USE_FOR;
  }

  noteHooks({ setup, expectations }: Inventory): void {
    const { project, machine } = setup.launch;
    const files = [
      ...setup.hooks.map((hook) => hook.source.file),
      ...setup.problems.map((problem) => problem.place.file),
      ...expectations.map((expectation) => expectation.file),
    ];
    const hasOwnHooks = files.some((file) => isWithin(file, project) && !isWithin(file, machine.configDir));
    if (hasOwnHooks && !this.get(project)?.hasOwnHooks) this.update(project, { hasOwnHooks });
  }

  /** A start in a subfolder, which only loses its parent's guards, stops counting a week after its last session. */
  hasLapsed({ launch, hooks }: Setup): boolean {
    if (this.isActive(launch.project) || this.get(launch.project)?.hasOwnHooks) return false;
    return hooks.some((hook) => hook.notLoaded?.code === 'started-in-subfolder');
  }

  save(): void {
    for (const folder of this.#unsaved) {
      const project = this.#projects.get(folder);
      if (project) saveProject(this.#db, project);
      else removeProject(this.#db, folder);
    }
    this.#unsaved.clear();
  }
}
