// npm run bench [-- NAME...]: runs test/bench/NAME.bench.ts, or all of them, and exits 1 if a target is missed.
import { readdirSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { removeScratchFolders } from '../support/scratch.ts';
import type { Figure } from './measure.ts';

const all = readdirSync(import.meta.dirname).flatMap((file) => /^(.*)\.bench\.ts$/.exec(file)?.[1] ?? []);
const names = process.argv.length > 2 ? process.argv.slice(2) : all;

function describe({ name, value, unit, atMost, atLeast, note }: Figure) {
  const met = value <= (atMost ?? Infinity) && value >= (atLeast ?? -Infinity);
  if (!met) process.exitCode = 1;
  const target = atMost !== undefined ? `≤ ${atMost}` : atLeast !== undefined ? `≥ ${atLeast}` : '';
  const figure = `${Number(value.toPrecision(3))} ${unit}`;
  return `  ${name.padEnd(64)} ${figure.padStart(10)}  ${target.padEnd(8)} ${met ? '' : 'MISSED '}${note ?? ''}`;
}

console.log(`Node ${process.version}, ${availableParallelism()} cores, ${cpus()[0]?.model}`);
for (const name of names) {
  console.log(`\n${name}`);
  try {
    const { measure } = await import(`./${name}.bench.ts`);
    for await (const figure of measure()) console.log(describe(figure));
  } finally {
    removeScratchFolders();
  }
}
