import { fingerprintOf } from './fingerprint.ts';
import { ANY_NAME, Folders, type Interest } from './folders.ts';
import { type Trail, type Walk, walker } from './trail.ts';

interface Target {
  path: string;
  fingerprint: string;
  interests: Interest<Target>[];
  owners: Set<Owner>;
}

interface Owner {
  key: string;
  targets: Set<Target>;
  readAt: number;
}

/** Long enough for an editor's save to finish. */
const SETTLE_MS = 25;
/** File times come from a coarser clock than `Date.now()`. */
const CLOCK_SLACK_MS = 20;

/**
 * Tells when what a path leads to has changed, whatever happened on the way to it. No watch set-up reports every such
 * change, so an event is only a hint to walk the path again and compare fingerprints.
 */
export class Watcher {
  readonly #owners = new Map<string, Owner>();
  readonly #targets = new Map<string, Target>();
  readonly #folders = new Folders<Target>((targets, byEvent) => this.#suspect(targets, byEvent));
  /** With whether an event named it. */
  #suspects = new Map<Target, boolean>();
  #checkedAt = 0;
  #timer: NodeJS.Timeout | undefined;
  readonly #onChange: (keys: string[]) => void;

  /** `onChange` gets the keys of the owners that one change concerns. */
  constructor(onChange: (keys: string[]) => void) {
    this.#onChange = onChange;
  }

  get refusedFolders(): number {
    return this.#folders.refused;
  }

  /** Replaces an owner's paths. `readAt` is when it began to read them: a change since then is reported too. */
  watch(key: string, paths: Iterable<string>, readAt: number): void {
    const owner = this.#owners.get(key) ?? { key, targets: new Set(), readAt };
    const walk = walker();
    const before = owner.targets;
    owner.readAt = readAt;
    owner.targets = new Set([...paths].map((path) => this.#targets.get(path) ?? this.#add(path, readAt, walk)));
    for (const target of owner.targets) target.owners.add(owner);
    for (const target of before) if (!owner.targets.has(target)) this.#release(target, owner);
    this.#owners.set(key, owner);
  }

  unwatch(key: string): void {
    this.watch(key, [], 0);
    this.#owners.delete(key);
  }

  /** Call it every few seconds, for dropped events, network disks and used-up watch limits. */
  sweep(): void {
    this.#folders.sweep();
  }

  close(): void {
    for (const key of this.#owners.keys()) this.unwatch(key);
    clearTimeout(this.#timer);
  }

  #add(path: string, readAt: number, walk: Walk): Target {
    const trail = walk(path);
    const target: Target = { path, fingerprint: fingerprintOf(trail), interests: [], owners: new Set() };
    this.#targets.set(path, target);
    this.#follow(target, trail, walk);
    // Nothing was watching while the owner read it.
    const last = trail.end.stats ?? walk(trail.steps.at(-1)?.folder ?? path).end.stats;
    if (last && last.ctimeMs >= readAt - CLOCK_SLACK_MS && last.ctimeMs <= Date.now() + CLOCK_SLACK_MS) {
      target.fingerprint = '';
      this.#suspect([target], false);
    }
    return target;
  }

  #release(target: Target, owner: Owner): void {
    target.owners.delete(owner);
    if (target.owners.size > 0) return;
    for (const interest of target.interests) this.#folders.leave(target, interest);
    this.#targets.delete(target.path);
    this.#suspects.delete(target);
  }

  /** Watches every folder on the trail, and no longer those that the trail has left. */
  #follow(target: Target, { steps, realPath, end }: Trail, walk: Walk): void {
    const before = target.interests;
    const inside = { folder: realPath, name: ANY_NAME, entry: end };
    const places = end.stats?.isDirectory() ? [...steps, inside] : steps;
    target.interests = places.map(({ folder, name, entry }, index) => {
      const holds = end.stats !== undefined && index === places.length - 1;
      return this.#folders.join(target, { folder, own: walk(folder).end, name, entry, holds });
    });
    for (const interest of before) if (!target.interests.includes(interest)) this.#folders.leave(target, interest);
  }

  #suspect(targets: Iterable<Target>, byEvent: boolean): void {
    for (const target of targets) this.#suspects.set(target, byEvent || (this.#suspects.get(target) ?? false));
    if (this.#suspects.size > 0) this.#timer ??= setTimeout(() => this.#check(), SETTLE_MS);
  }

  #check(): void {
    const suspects = this.#suspects;
    const walk = walker();
    const keys = new Set<string>();
    const previousCheck = this.#checkedAt;
    this.#suspects = new Map();
    this.#timer = undefined;
    this.#checkedAt = Date.now();
    // The few come first: one project's break must not queue behind a change that concerns them all.
    for (const [target, byEvent] of [...suspects].sort(([a], [b]) => a.owners.size - b.owners.size)) {
      const trail = walk(target.path);
      const fingerprint = fingerprintOf(trail);
      for (const owner of target.owners) {
        // A folder that went and came back looks untouched, but an owner that read in between saw it gone.
        const readMeanwhile = byEvent && owner.readAt >= Math.max(previousCheck, this.#checkedAt - 40 * SETTLE_MS);
        if (fingerprint !== target.fingerprint || readMeanwhile) keys.add(owner.key);
      }
      target.fingerprint = fingerprint;
      this.#follow(target, trail, walk);
    }
    if (keys.size > 0) this.#onChange([...keys]);
  }
}
