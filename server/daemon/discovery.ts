import { MINUTE } from '../../shared/time.ts';
import { launchFor } from '../claude/launch.ts';
import { discoverProjects, isTrusted } from '../claude/projects.ts';
import type { Monitor, MonitorEvents, ProjectView } from '../guards/monitor.ts';
import { visitInSlices } from '../watch/slices.ts';
import { walker } from '../watch/trail.ts';
import { Budget, withinBudget } from './budget.ts';
import type { Roster } from './roster.ts';

export interface DiscoveryHooks {
  /** These projects are new, or something other than their files has changed. */
  read(folders: string[]): void;
  /** Runs `work`, and reports it if it throws. */
  attempt(work: () => void): void;
}

const LOOK_AGAIN_AFTER = MINUTE;

/**
 * Follows what Claude Code's own state says: new projects, trust and the version in use. That state is rewritten all
 * through a session, so the projects do not each watch it, and looking at it has a budget.
 */
export class Discovery {
  readonly #monitor: Monitor;
  readonly #roster: Roster;
  readonly #hooks: DiscoveryHooks;
  readonly #trusted = new Map<string, boolean>();
  readonly #sessionVersions = new Map<string, string | null>();
  #lookedAt = performance.now();

  readonly #findSoon = withinBudget(new Budget(0.001, 500), async () => {
    const start = performance.now();
    this.#hooks.attempt(() => this.#hooks.read(this.findProjects()));
    return performance.now() - start;
  });

  readonly #surveySoon = withinBudget(new Budget(0.001, 500), () =>
    visitInSlices(this.#monitor.projects(), (view) => this.#hooks.attempt(() => this.#survey(view))),
  );

  constructor(monitor: Monitor, roster: Roster, hooks: DiscoveryHooks) {
    this.#monitor = monitor;
    this.#roster = roster;
    this.#hooks = hooks;
    monitor.events.on('session', (session) => this.#noteSession(session));
  }

  /** Adds to the roster, and returns the folders that are new to it. */
  findProjects(): string[] {
    const walk = walker();
    const named = [...this.#roster.named].filter((folder) => {
      const { realPath, end } = walk(folder);
      return realPath === folder && end.stats?.isDirectory();
    });
    return [...named.map((folder) => ({ folder, lastUsedAt: null })), ...discoverProjects(this.#monitor.machine)]
      .filter(({ folder, lastUsedAt }) => this.#roster.add(folder, lastUsedAt))
      .map(({ folder }) => folder);
  }

  /** Call it just before a project is read. */
  noteTrust(folder: string): void {
    this.#trusted.set(folder, isTrusted(this.#monitor.machine, folder));
  }

  look(): void {
    this.#lookedAt = performance.now();
    this.#findSoon();
    this.#surveySoon();
  }

  /** An upgrade, or a week going by, gives no event. */
  lookIfDue(): void {
    if (performance.now() - this.#lookedAt > LOOK_AGAIN_AFTER) this.look();
  }

  #survey({ folder, inventory: { setup } }: ProjectView): void {
    const { machine } = this.#monitor;
    const changed =
      launchFor(machine, folder).version !== setup.launch.version ||
      isTrusted(machine, folder) !== this.#trusted.get(folder) ||
      this.#roster.hasLapsed(setup);
    if (changed) this.#hooks.read([folder]);
  }

  #noteSession({ folder: started, version, at }: MonitorEvents['session'][0]): void {
    const { realPath: folder, end } = walker()(started);
    if (!end.stats?.isDirectory()) return;
    if (this.#roster.add(folder, at)) this.#hooks.read([folder]);
    else if (Date.now() - at < MINUTE && this.#sessionVersions.get(folder) !== version) {
      this.#sessionVersions.set(folder, version);
      this.#hooks.read([folder]);
    }
  }
}
