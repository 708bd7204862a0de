/** A table that is worked on in memory, so that the daemon goes on through a full disk, and saved when it can be. */
export class SavedMap<Value> extends Map<string, Value> {
  readonly #unsaved = new Set<string>();
  readonly #write: (key: string, value: Value | undefined) => void;

  /** `write` gets undefined for a row to remove. */
  constructor(rows: Iterable<[string, Value]>, write: (key: string, value: Value | undefined) => void) {
    super();
    for (const [key, value] of rows) super.set(key, value);
    this.#write = write;
  }

  override set(key: string, value: Value): this {
    if (this.get(key) !== value) this.#unsaved.add(key);
    return super.set(key, value);
  }

  override delete(key: string): boolean {
    this.#unsaved.add(key);
    return super.delete(key);
  }

  /** Writes what has changed, and will again until `markSaved` says that the transaction went through. */
  save(): void {
    for (const key of this.#unsaved) this.#write(key, this.get(key));
  }

  markSaved(): void {
    this.#unsaved.clear();
  }
}

export type Saved = Pick<SavedMap<unknown>, 'save' | 'markSaved'>;
