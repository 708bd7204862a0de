import { closeSync, constants, fstatSync, openSync, readlinkSync } from 'node:fs';
import { entryAt, identityOf } from './trail.ts';

/** Well below the lowest usual hard limit on descriptors. */
const MOST_PINS = 2000;

/** Linux can say where an open folder is now, however far it has moved. */
export class Pins {
  readonly #descriptors = new Map<string, number>();
  readonly #devices: (number | undefined)[];

  /** An open folder keeps its disk from being unmounted, so only those on the system's and home's disks are held. */
  constructor(home: string) {
    this.#devices = process.platform === 'linux' ? ['/', `${home}/.`].map((path) => entryAt(path).stats?.dev) : [];
  }

  pin(path: string, identity: string): void {
    if (this.#descriptors.has(identity) || this.#descriptors.size >= MOST_PINS) return;
    const { stats } = entryAt(path);
    if (!stats?.isDirectory() || !this.#devices.includes(stats.dev)) return;
    try {
      const descriptor = openSync(path, constants.O_RDONLY | constants.O_DIRECTORY);
      if (identityOf({ stats: fstatSync(descriptor) }) === identity) this.#descriptors.set(identity, descriptor);
      else closeSync(descriptor);
    } catch {
      // Without a pin, a moved folder is searched for.
    }
  }

  /** Null if it was deleted, undefined if that is not known. */
  whereIs(identity: string): string | null | undefined {
    const descriptor = this.#descriptors.get(identity);
    if (descriptor === undefined) return undefined;
    try {
      const path = readlinkSync(`/proc/self/fd/${descriptor}`);
      return identityOf(entryAt(path)) === identity ? path : null;
    } catch {
      return undefined;
    }
  }

  keepOnly(identities: Set<string>): void {
    for (const [identity, descriptor] of this.#descriptors) {
      if (identities.has(identity)) continue;
      closeSync(descriptor);
      this.#descriptors.delete(identity);
    }
  }
}
