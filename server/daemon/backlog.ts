import { SLICE_MS } from '../watch/slices.ts';

const READ_AT_ONCE = 8;

/** The projects that wait to be read. They are read a few at a time, so that requests and new changes get a turn. */
export class Backlog {
  #folders = new Set<string>();
  #turn: NodeJS.Immediate | undefined;
  readonly #read: (folder: string) => void;
  readonly #onEmpty: () => void;

  constructor(read: (folder: string) => void, onEmpty: () => void) {
    this.#read = read;
    this.#onEmpty = onEmpty;
  }

  get size(): number {
    return this.#folders.size;
  }

  get isLong(): boolean {
    return this.size > READ_AT_ONCE;
  }

  add(folders: string[]): void {
    for (const folder of folders) this.#folders.add(folder);
    this.#plan();
  }

  addFirst(folders: string[]): void {
    this.#folders = new Set([...folders, ...this.#folders]);
    this.#plan();
  }

  /** Reads them all now, if they are few. */
  workIfShort(): void {
    if (!this.isLong) this.#work(this.size);
  }

  /** Reads at least `least` projects, and more while the slice lasts. */
  #work(least: number): void {
    const until = performance.now() + SLICE_MS;
    for (let done = 0; done < least || performance.now() < until; done++) {
      const [folder] = this.#folders;
      if (folder === undefined) break;
      this.#folders.delete(folder);
      this.#read(folder);
    }
    if (this.size === 0) this.#onEmpty();
    else this.#plan();
  }

  #plan(): void {
    if (this.size === 0) return;
    this.#turn ??= setImmediate(() => {
      this.#turn = undefined;
      this.#work(1);
    });
  }
}
