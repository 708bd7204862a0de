/** Keeps recurring work to a share of one core, after a first burst. */
export class Budget {
  readonly #share: number;
  readonly #burstMs: number;
  /** When all that was spent will have been earned back. */
  #evenAt = 0;

  constructor(share: number, burstMs: number) {
    this.#share = share;
    this.#burstMs = burstMs;
  }

  spend(cpuMs: number, now = performance.now()): void {
    this.#evenAt = Math.max(this.#evenAt, now) + cpuMs / this.#share;
  }

  /** How long to wait before spending more. */
  waitMs(now = performance.now()): number {
    return Math.max(0, this.#evenAt - now - this.#burstMs / this.#share);
  }
}

/** A function that asks for `work` to be done soon, as far as the budget allows. `work` resolves with its cost. */
export function withinBudget(budget: Budget, work: () => Promise<number>): () => void {
  let state: 'idle' | 'waiting' | 'working' | 'wanted again' = 'idle';
  const run = async (): Promise<void> => {
    state = 'working';
    try {
      budget.spend(await work());
    } finally {
      const again = state !== 'working';
      state = 'idle';
      if (again) ask();
    }
  };
  const ask = (): void => {
    if (state === 'working') state = 'wanted again';
    if (state !== 'idle') return;
    state = 'waiting';
    setTimeout(run, budget.waitMs()).unref();
  };
  return ask;
}
