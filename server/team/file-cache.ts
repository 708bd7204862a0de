import { stat } from 'node:fs/promises';
import { stampOf } from '../transcripts/open-file.ts';
import { pace } from '../transcripts/pace.ts';
import type { Loaded } from './stored-file.ts';

/** Keeps the files that were last asked for, while they stay the same. */
export class FileCache<Value> {
  #known = new Map<string, { stamp: string; loaded: Loaded<Value> }>();

  async read(paths: string[], load: (path: string) => Loaded<Value>): Promise<Loaded<Value>[]> {
    const stamps = await Promise.all(paths.map((path) => stat(path).then(stampOf, String)));
    const current = new Map<string, { stamp: string; loaded: Loaded<Value> }>();
    for (const [index, path] of paths.entries()) {
      const stamp = stamps[index] ?? '';
      const known = this.#known.get(path);
      const isCurrent = known?.stamp === stamp && known.loaded.value;
      if (!isCurrent) await pace();
      current.set(path, isCurrent ? known : { stamp, loaded: load(path) });
    }
    this.#known = current;
    return [...current.values()].map(({ loaded }) => loaded);
  }
}
