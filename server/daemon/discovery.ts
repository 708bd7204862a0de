import { MINUTE, SECOND } from '../../shared/time.ts';
import { launchFor } from '../claude/launch.ts';
import { isTrusted, type KnownProject, sightProjects } from '../claude/projects.ts';
import type { Monitor, MonitorEvents, ProjectView } from '../guards/monitor.ts';
import { visitInSlices } from '../watch/slices.ts';
import { walker } from '../watch/trail.ts';
import { Budget, withinBudget } from './budget.ts';
import type { Roster } from './roster.ts';

/** These projects are new, or something other than their files has changed. */
type Read = (folders: string[]) => void;

/** Finding a project's version means looking at each of its transcripts. */
const LOOK_AGAIN_AFTER = { atLeast: MINUTE, eachProject: 5 * SECOND };

/**
 * Follows what Claude Code's own state says: new projects, trust and the version in use. That state is rewritten all
 * through a session, so the projects do not each watch it, and looking at it has a budget.
 */
export class Discovery {
  readonly #monitor: Monitor;
  readonly #roster: Roster;
  readonly #read: Read;
  readonly #trusted = new Map<string, boolean>();
  readonly #sessionVersions = new Map<string, string | null>();
  #lookedAt = performance.now();

  readonly #findSoon = withinBudget(new Budget(0.001, 500), () => this.findProjects());
  readonly #surveySoon = withinBudget(new Budget(0.001, 500), () =>
    visitInSlices(this.#monitor.projects(), (view) => this.#survey(view)),
  );

  constructor(monitor: Monitor, roster: Roster, read: Read) {
    this.#monitor = monitor;
    this.#roster = roster;
    this.#read = read;
    monitor.events.on('session', (session) => this.#noteSession(session));
  }

  /** Has new projects read, the most recently used first. Resolves with the time that it took. */
  async findProjects(): Promise<number> {
    const found = new Set<string>();
    const add = ({ folder, lastUsedAt }: KnownProject): unknown =>
      this.#roster.add(folder, lastUsedAt) && found.add(folder);
    for (const folder of this.#roster.named) if (existingFolder(folder) === folder) add({ folder, lastUsedAt: null });
    const spent = await visitInSlices(sightProjects(this.#monitor.machine), add);
    this.#read(this.#roster.list().flatMap(({ folder }) => (found.has(folder) ? folder : [])));
    return spent;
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
    const { atLeast, eachProject } = LOOK_AGAIN_AFTER;
    const interval = Math.max(atLeast, eachProject * this.#roster.table.size);
    if (performance.now() - this.#lookedAt > interval) this.look();
  }

  #survey({ folder, inventory: { setup } }: ProjectView): void {
    const { machine } = this.#monitor;
    const changed =
      launchFor(machine, folder).version !== setup.launch.version ||
      isTrusted(machine, folder) !== this.#trusted.get(folder) ||
      this.#roster.hasLapsed(setup);
    if (changed) this.#read([folder]);
  }

  #noteSession({ folder: started, version, at }: MonitorEvents['session'][0]): void {
    const folder = existingFolder(started);
    if (folder === null) return;
    if (this.#roster.add(folder, at)) this.#read([folder]);
    else if (Date.now() - at < MINUTE && this.#sessionVersions.get(folder) !== version) {
      this.#sessionVersions.set(folder, version);
      this.#read([folder]);
    }
  }
}

/** Its real path. */
function existingFolder(path: string): string | null {
  const { realPath, end } = walker()(path);
  return end.stats?.isDirectory() ? realPath : null;
}
