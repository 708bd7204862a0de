// Compares `guardwatch try` with real versions of Claude Code.
import { mkdtempSync, writeFileSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { Command, InvalidArgumentError } from 'commander';
import PQueue from 'p-queue';
import { installClaude } from '../../scripts/install-claude.mjs';
import { removeScratchFolders } from '../support/scratch.ts';
import { type Case, readCases } from './case.ts';
import { compareWithClaude } from './compare.ts';
import { generateCases } from './generate.ts';
import { MEASURED_VERSIONS } from './predict.ts';

const command = new Command('npm run conformance --')
  .argument('[versions...]', 'versions of Claude Code, which are fetched from npm', MEASURED_VERSIONS)
  .option('--generated <count>', 'also compare this many generated set-ups, spread over the versions', wholeNumber, 0)
  .option('--seed <number>', 'the seed of the generator', wholeNumber, 1)
  .option('--only <text>', 'only the cases with this in their name, such as load/ or generated/', '')
  .parse();
const versions: string[] = command.processedArgs[0];
const { generated, seed, only } = command.opts();
for (const version of versions) installClaude(version);
process.on('exit', removeScratchFolders);

const jobs = [
  ...readCases().flatMap((spec) => versions.map((version) => ({ spec, version }))),
  ...generateCases(generated, seed).map((spec, index) => ({ spec, version: versions[index % versions.length] })),
].filter(({ spec }) => spec.name.includes(only));
if (!jobs.length) command.error(`No case has "${only}" in its name.`);

let keptIn: string | undefined;
const tally = { ran: 0, stopped: 0, disagreed: 0 };
await new PQueue({ concurrency: availableParallelism() }).addAll(
  jobs.map(({ spec, version }) => async () => {
    const { observed, disagreements } = await compareWithClaude(spec, version);
    tally[observed]++;
    if (!disagreements.length) return;
    tally.disagreed++;
    console.log(`${spec.name}: ${disagreements.join(' ')}`);
    if (spec.name.startsWith('generated/')) keep({ ...spec, observed: { [version]: observed } });
  }),
);
console.log(`${jobs.length} runs (${tally.ran} ran, ${tally.stopped} stopped): ${tally.disagreed} disagreed.`);
if (keptIn) console.log(`The generated set-ups that disagreed are saved as cases in ${keptIn}.`);
process.exitCode = tally.disagreed ? 1 : 0;

function keep({ name, ...spec }: Case) {
  keptIn ??= mkdtempSync(join(tmpdir(), 'guardwatch-disagreements-'));
  writeFileSync(join(keptIn, `${name.replace('/', '-')}.json`), `${JSON.stringify(spec, null, 2)}\n`);
}

function wholeNumber(text: string) {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('Give a whole number.');
  return Number(text);
}
