import { IN_USE_FOR, MINUTE } from '../../shared/time.ts';
import type { Setup } from '../claude/types.ts';
import type { Inventory } from '../guards/types.ts';
import { isWithin } from '../probe/paths.ts';
import type { Db } from '../store/database.ts';
import { projectTable, type StoredProject } from '../store/projects.ts';
import type { SavedMap } from '../store/saved-map.ts';

/** Which start folders guardwatch knows of, and which of them count. */
export class Roster {
  /** With `--project`, or by starting guardwatch there. They are watched for even while they do not exist. */
  readonly named = new Set<string>();
  readonly table: SavedMap<StoredProject>;
  /** An earlier run may have had these only because they were named. They count again if something names them. */
  readonly #leftOver = new Set<string>();

  constructor(db: Db) {
    this.table = projectTable(db);
    for (const { folder, ignored, hasOwnHooks, lastUsedAt } of this.table.values()) {
      if (!ignored && !hasOwnHooks && lastUsedAt === null) this.#leftOver.add(folder);
    }
  }

  forgetLeftOvers(): void {
    for (const folder of this.#leftOver) this.remove(folder);
  }

  name(folder: string): void {
    this.named.add(folder);
    this.add(folder, null);
  }

  /** Named ones first, then the most recently used. */
  list(): StoredProject[] {
    const order = ({ folder, lastUsedAt }: StoredProject): number =>
      this.named.has(folder) ? Number.MAX_SAFE_INTEGER : (lastUsedAt ?? 0);
    return [...this.table.values()]
      .filter(({ folder }) => !this.#leftOver.has(folder))
      .sort((a, b) => order(b) - order(a));
  }

  get(folder: string): StoredProject | undefined {
    return this.table.get(folder);
  }

  /** True if the folder is new, or has come back into use. */
  add(folder: string, lastUsedAt: number | null): boolean {
    const known = this.table.get(folder);
    const wasActive = this.isActive(folder);
    if (!known || (lastUsedAt ?? 0) > (known.lastUsedAt ?? 0) + MINUTE) {
      this.update(folder, { lastUsedAt: lastUsedAt === null ? null : Math.round(lastUsedAt) });
    }
    return this.#leftOver.delete(folder) || !known || this.isActive(folder) !== wasActive;
  }

  update(folder: string, changes: Partial<StoredProject>): void {
    const known = this.table.get(folder) ?? { ignored: false, hasOwnHooks: false, lastUsedAt: null };
    this.table.set(folder, { ...known, ...changes, folder });
  }

  move(from: string, to: string): void {
    this.update(to, this.get(to) ?? this.get(from) ?? {});
    this.#leftOver.delete(to);
    if (this.named.has(from)) this.named.add(to);
    this.remove(from);
  }

  remove(folder: string): void {
    this.table.delete(folder);
    this.#leftOver.delete(folder);
  }

  isActive(folder: string): boolean {
    return this.named.has(folder) || (this.table.get(folder)?.lastUsedAt ?? 0) > Date.now() - IN_USE_FOR;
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
}
