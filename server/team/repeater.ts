/** Runs one piece of work when asked, never twice at once. The work must not throw. */
export interface Repeater {
  /** Runs it within this time: a run that is due sooner stays due. */
  within(ms: number): void;
  /** Runs something else between runs. */
  between<Result>(other: () => Promise<Result>): Promise<Result>;
  stop(): void;
}

/** `work` returns how long it may be until the next run, or null to wait to be asked. */
export function repeat(work: () => Promise<number | null>): Repeater {
  let timer: NodeJS.Timeout | undefined;
  let dueAt = Number.POSITIVE_INFINITY;
  let stopped = false;
  let last: Promise<unknown> = Promise.resolve();

  function between<Result>(other: () => Promise<Result>): Promise<Result> {
    const result = last.then(other);
    last = result.catch(() => {});
    return result;
  }

  async function run(): Promise<void> {
    dueAt = Number.POSITIVE_INFINITY;
    const next = stopped ? null : await work();
    if (next !== null) within(next);
  }

  function within(ms: number): void {
    if (stopped || performance.now() + ms >= dueAt) return;
    dueAt = performance.now() + ms;
    clearTimeout(timer);
    timer = setTimeout(() => between(run), ms).unref();
  }

  function stop(): void {
    stopped = true;
    clearTimeout(timer);
  }

  return { within, between, stop };
}
