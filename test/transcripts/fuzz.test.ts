import { rmSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { joinBlock, parseBlock } from '../../server/transcripts/block-text.ts';
import { createWorld } from '../support/world.ts';
import { append, importerFor, lines, sessionIn } from './support.ts';

const MARKS = ['{', '}', '"', '\\', '\n', '\r', '\0', 'hook_success"', 'hook error: ', '{"parentUuid"', '"tool_use"'];
const noise = fc
  .array(fc.oneof(fc.uint8Array({ maxLength: 20 }), fc.constantFrom(...MARKS)))
  .map((pieces) => Buffer.concat(pieces.map((piece) => Buffer.from(piece))));

test('any bytes between the records, arriving in any pieces, cost no notice and add none', async () => {
  const world = createWorld();
  const importer = importerFor(world);
  const property = fc.asyncProperty(
    noise,
    noise,
    fc.array(fc.nat(), { maxLength: 4 }),
    async (first, second, picks) => {
      const session = sessionIn(world);
      const records = [session.unchecked('make'), session.denied('rm')].map((some) =>
        Buffer.from(`\n${lines(...some)}`),
      );
      const bytes = Buffer.concat([first, records[0], second, records[1]]);
      const cuts = [0, ...picks.map((pick) => pick % bytes.length).sort((a, b) => a - b)];
      for (const [index, cut] of cuts.entries()) {
        append(session.file, bytes.subarray(cut, cuts[index + 1]));
        await importer.notices();
      }
      expect((await importer.notices()).filter(({ sessionId }) => sessionId === session.sessionId)).toMatchObject([
        { kind: 'error', toolCallRan: true, call: { input: { command: 'make' } } },
        { kind: 'denied', toolCallRan: false, call: { input: { command: 'rm' } } },
      ]);
    },
  );
  await fc.assert(property, { seed: 5, numRuns: 40 });
});

test('no value anywhere in a record stops the import or costs the next notice', async () => {
  const odd = fc.oneof(
    fc.jsonValue({ maxDepth: 1 }),
    fc.constantFrom('constructor', 1e300, '+275760-01-01', '-000001-01-01'),
  );
  const world = createWorld();
  const property = fc.asyncProperty(fc.nat(), odd, async (pick, value) => {
    const importer = importerFor(world);
    const session = sessionIn(world);
    const text = lines(session.prompt('go', 'plan'), ...session.unchecked('make'), ...session.denied('rm'));
    const values = [...text.matchAll(/(?<=":)(?:"(?:[^"\\]|\\.)*"|\d+|null|true|false)/g)];
    const { 0: old, index } = values[pick % values.length];
    append(session.file, text.slice(0, index) + JSON.stringify(value) + text.slice(index + old.length));
    session.write(...session.denied('next'));
    const notices = await importer.notices();
    expect(notices.map(({ call }) => call?.input.command)).toContain('next');
    for (const { at } of notices) expect(new Date(at).getTime()).toBe(at);
    rmSync(session.file);
  });
  await fc.assert(property, { seed: 5, numRuns: 100 });
});

test('splitting a denial into command and reason loses nothing', () => {
  const text = fc.string({ unit: fc.constantFrom('[', ']', ']: ', './a.sh', 'no', '\n', ' ') });
  const holds = (written: string) => {
    const { command, detail } = parseBlock(written);
    expect(joinBlock(command, detail)).toBe(written);
  };
  fc.assert(fc.property(text, holds), { seed: 5, numRuns: 500 });
});
