export interface Figure {
  name: string;
  value: number;
  unit: string;
  /** The target, where there is one. */
  atMost?: number;
  atLeast?: number;
  note?: string;
}

export async function timed(work: () => unknown) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export function percentile(values: number[], rank: number) {
  return values.toSorted((a, b) => a - b)[Math.ceil((rank / 100) * values.length) - 1];
}

/** The median time of each piece of work, run in turns so that a busy moment slows all alike. */
export async function medians(rounds: number, ...works: (() => unknown)[]) {
  const times: number[][] = works.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, work] of works.entries()) times[index].push(await timed(work));
  }
  return times.map((values) => percentile(values, 50));
}
