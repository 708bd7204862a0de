import { chmodSync, lstatSync, readFileSync, statSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodeText } from '../../server/claude/document.ts';
import { launchFor } from '../../server/claude/launch.ts';
import { applyPlan, undoRun } from '../../server/repair/apply.ts';
import { removeValue, setValue } from '../../server/repair/json-text.ts';
import { withoutCommentsAndTrailingCommas } from '../../server/repair/kinds/json-syntax.ts';
import { planRepairs } from '../../server/repair/plan.ts';
import { settingsWith } from '../support/guards.ts';
import { createWorld } from '../support/world.ts';
import { SETTINGS } from './breakages.ts';
import { mechanic, snapshot } from './support.ts';

const layout = fc.record({ indent: fc.constantFrom('', '  ', '    ', '\t'), lineEnd: fc.constantFrom('\n', '\r\n') });
const laidOut = (value: unknown, { indent, lineEnd }: { indent: string; lineEnd: string }) =>
  JSON.stringify(value, null, indent).replaceAll('\n', lineEnd) + lineEnd;
const object = fc.dictionary(fc.stringMatching(/^[a-z]{1,4}$/), fc.jsonValue({ maxDepth: 2 }), { minKeys: 2 });
const ENCODERS = {
  'utf-8': (text: string) => Buffer.from(text),
  'utf-8 with a BOM': (text: string) => Buffer.from(`\uFEFF${text}`),
  'utf-16': (text: string) => Buffer.from(`\uFEFF${text}`, 'utf16le'),
};

test('a fix changes only what is wrong, and undo restores every byte, however the settings are saved', async () => {
  const saved = fc.record({
    style: layout,
    encode: fc.constantFrom(...Object.values(ENCODERS)),
    mode: fc.constantFrom(0o600, 0o644, 0o664),
    linked: fc.boolean(),
    words: fc.string({ unit: 'grapheme' }),
    comma: fc.boolean(),
  });
  await fc.assert(
    fc.asyncProperty(saved, async ({ style, encode, mode, linked, words, comma }) => {
      // A hook that needs no probe keeps the many runs quick.
      const settings = (timeout: unknown, event: string) => ({
        env: { NOTE: `${words} // ,]` },
        ...settingsWith([{ type: 'command', command: 'true', timeout }], 'Write', event).json,
      });
      const broken = laidOut(settings('30', 'postToolUse'), style);
      const file = linked ? 'home/dotfiles/settings.json' : SETTINGS;
      const world = createWorld({
        [file]: encode(comma ? broken.replace(/(\s*\}\s*)$/, ',$1') : broken),
        ...(linked && { [SETTINGS]: { link: `$ROOT/${file}` } }),
      });
      chmodSync(world.path(file), mode);
      const original = snapshot(world);
      const workbench = mechanic(world);

      const run = applyPlan(workbench.db, await planRepairs(workbench, [launchFor(world.machine, world.project)]));
      const mended = readFileSync(world.path(file));
      expect(decodeText(mended).text).toBe(laidOut(settings(30, 'PostToolUse'), style));
      expect(mended).toEqual(encode(decodeText(mended).text));
      expect(statSync(world.path(file)).mode & 0o777).toBe(mode);
      expect(lstatSync(world.path(SETTINGS)).isSymbolicLink()).toBe(linked);

      undoRun(workbench.db, run);
      expect(snapshot(world)).toEqual(original);
    }),
    { seed: 7, numRuns: 40 },
  );
});

test('a key that is added or removed leaves the text as its own formatter would write it', () => {
  fc.assert(
    fc.property(object, fc.jsonValue({ maxDepth: 2 }), layout, fc.nat(), (inner, added, style, pick) => {
      const text = laidOut({ inner }, style);
      expect(setValue(text, ['inner', 'Added'], added)).toBe(laidOut({ inner: { ...inner, Added: added } }, style));
      const key = Object.keys(inner)[pick % Object.keys(inner).length];
      expect(removeValue(text, ['inner', key])).toBe(laidOut({ inner: { ...inner, [key]: undefined } }, style));
    }),
    { seed: 7 },
  );
});

test('of two equal keys the last is edited, as Claude Code reads that one', () => {
  expect(setValue('{"a": {"b": 1}, "a": {"b": 2}}', ['a', 'b'], 3)).toBe('{"a": {"b": 1}, "a": {"b": 3}}');
});

test('a key added to a line of its own style keeps to it', () => {
  expect(setValue('{\n  "a": { "b": 1 }\n}', ['a', 'c'], 2)).toBe('{\n  "a": { "b": 1, "c": 2 }\n}');
});

test('comments and trailing commas go, and strings that look like them stay', () => {
  const text = '{\r\n  // one\r\n  "a": "http://x/*y*/,]", /* two */\r\n  "b": [1, 2,], // three\r\n}\r\n';
  expect(withoutCommentsAndTrailingCommas(text)).toBe('{\r\n  "a": "http://x/*y*/,]",\r\n  "b": [1, 2]\r\n}\r\n');
});
