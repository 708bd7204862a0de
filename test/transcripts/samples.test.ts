import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { setKeepDays } from '../../server/store/notice-retention.ts';
import { MOST_KEEP_DAYS } from '../../shared/notice.ts';
import { createWorld } from '../support/world.ts';
import expected from './samples/expected.json';
import { append, importerFor } from './support.ts';

const SAMPLES = join(import.meta.dirname, 'samples');
const scenarios = Object.entries(expected);

function comparable(notices) {
  return notices
    .map(({ kind, event, command, toolUseId, toolCallRan }) =>
      JSON.stringify([kind, event, command, toolUseId, toolCallRan]),
    )
    .sort();
}

function transcriptsOf(scenario: string) {
  const root = join(SAMPLES, scenario, 'projects');
  const names = readdirSync(root, { recursive: true, encoding: 'utf8' }).filter((name) => name.endsWith('.jsonl'));
  return names.map((name) => ({ name, bytes: readFileSync(join(root, name)) }));
}

function freshImporter() {
  const importer = importerFor(createWorld());
  setKeepDays(importer.db, MOST_KEEP_DAYS);
  return importer;
}

function reversedKeys(value) {
  if (Array.isArray(value)) return value.map(reversedKeys);
  if (value === null || typeof value !== 'object') return value;
  return Object.fromEntries(
    Object.entries(value)
      .reverse()
      .map(([key, inner]) => [key, reversedKeys(inner)]),
  );
}

test('`notices --json` lists the notices of all the samples, twice in a row', async () => {
  const world = createWorld();
  for (const [scenario] of scenarios)
    cpSync(join(SAMPLES, scenario, 'projects'), world.path('home/.claude/projects'), { recursive: true });
  const first = await world.run(['notices', '--json', '--keep-days', String(MOST_KEEP_DAYS)]);
  expect(first.code).toBe(0);
  expect(comparable(first.json().notices)).toEqual(comparable(Object.values(expected).flat()));
  expect(first.json().notices[0]).toMatchObject({ at: expect.stringMatching(/^2027-01-02T.*Z$/), guardId: null });
  expect(first.json().transcripts).toMatchObject({ troubled: [], notRecorded: 12 });
  expect((await world.run(['notices', '--json'])).stdout).toBe(first.stdout);
});

test.each(scenarios)('%s', async (scenario, notices) => {
  const importer = freshImporter();
  for (const { name, bytes } of transcriptsOf(scenario)) append(join(importer.root, name), bytes);
  expect(comparable(await importer.notices())).toEqual(comparable(notices));
});

test.each([1, 2, 3])(
  'the samples give the same notices when fed in pieces cut at random bytes, seed %i',
  async (seed) => {
    const PIECES = 12;
    const importer = freshImporter();
    const files = scenarios
      .flatMap(([scenario]) => transcriptsOf(scenario))
      .map(({ name, bytes }, index) => {
        const cuts = fc.sample(fc.nat(bytes.length), {
          seed: seed * 1000 + index,
          numRuns: PIECES - 1,
          unbiased: true,
        });
        return { name, bytes, cuts: [0, ...cuts.sort((a, b) => a - b), bytes.length] };
      });
    for (let piece = 0; piece < PIECES; piece++) {
      for (const { name, bytes, cuts } of files)
        append(join(importer.root, name), bytes.subarray(cuts[piece], cuts[piece + 1]));
      await importer.notices();
    }
    const found = await importer.notices();
    expect(comparable(found)).toEqual(comparable(Object.values(expected).flat()));
    expect(found.filter(({ toolUseId, call }) => toolUseId && !call?.input.command)).toEqual([]);
    expect(importer.report().troubled).toEqual([]);
  },
);

test.each([
  [
    'other spacing and key order',
    (records) =>
      records.map((record) => JSON.stringify(reversedKeys(record), null, 1).replaceAll('\n', ' ')).join('\n'),
  ],
  [
    'a BOM, CRLF and blank lines',
    (records) => `\ufeff${records.map((record) => `${JSON.stringify(record)}\r\n\r\n`).join('')}`,
  ],
])('the samples give the same notices with %s', async (_, write) => {
  const importer = freshImporter();
  for (const { name, bytes } of scenarios.flatMap(([scenario]) => transcriptsOf(scenario)))
    append(
      join(importer.root, name),
      write(
        bytes
          .toString()
          .trim()
          .split('\n')
          .map((line) => JSON.parse(line)),
      ),
    );
  expect(comparable(await importer.notices())).toEqual(comparable(Object.values(expected).flat()));
  expect(importer.report().troubled).toEqual([]);
});

test('`--erase` refuses a filter, which it would not keep to', async () => {
  const { code, stderr } = await createWorld().run(['notices', '--erase', '--search', 'deploy']);
  expect([code, stderr]).toEqual([2, expect.stringContaining('cannot be used with')]);
});
