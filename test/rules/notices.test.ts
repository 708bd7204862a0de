import { expect, test } from 'vitest';
import { launchFor } from '../../server/claude/launch.ts';
import { takeInventory } from '../../server/guards/inventory.ts';
import { EMPTY_MEMORY } from '../../server/probe/evidence.ts';
import { NOTICE_RULES } from '../../server/rules/notices/index.ts';
import { noteFirstImport, noticeFacts } from '../../server/store/notice-facts.ts';
import { DAY, HOUR } from '../../shared/time.ts';
import { threeGuards } from '../support/guards.ts';
import { createWorld } from '../support/world.ts';
import { importerFor, sessionIn } from '../transcripts/support.ts';

const DENIAL = '{"hookSpecificOutput":{"permissionDecision":"deny"}}';
const HAPPENINGS = {
  error: (session) => session.failure('t', {}, { cwd: '/elsewhere', version: '2.1.287' }),
  timeout: (session) => session.timeout('t'),
  denial: (session) => session.denial('t'),
  success: (session) => session.success('t'),
  'hidden failure': (session) => session.success('t', { stderr: 'jq: command not found' }),
  'lost denial': (session) => session.success('t', { stdout: `Welcome!\n${DENIAL}` }),
};

/** `history` is a list such as "error 3, denial 1": what happened, and how many hours ago. */
async function diagnose(history: string, { changed = 1000, installed = 1000, now = Date.now() } = {}) {
  const world = createWorld(threeGuards());
  const { db, notices } = importerFor(world);
  noteFirstImport(db, now - installed * HOUR);
  let hours = 0;
  const session = sessionIn(world, () => now - hours * HOUR);
  session.write(session.prompt());
  for (const [, what, ago] of history.matchAll(/(\w[a-z ]+) (-?\d+)/g)) {
    hours = Number(ago);
    session.write(HAPPENINGS[what](session));
  }
  await notices();
  const [subject] = takeInventory(db, launchFor(world.machine, world.project)).subjects;
  const filesChangedAt = now - changed * HOUR;
  const evidence = {
    circumstances: { folder: world.project, path: '/bin' },
    trials: [{ purpose: 'control', answer: { failure: null } }],
  };
  const context = {
    ...subject,
    evidence,
    memory: EMPTY_MEMORY,
    filesChangedAt,
    now,
    notices: noticeFacts(db, subject.id, now, filesChangedAt),
  };
  return NOTICE_RULES.flatMap((rule) =>
    [rule.check(context) ?? []].flat().map((found) => ({ rule: rule.id, ...found })),
  );
}

test.each([
  ['error 1', {}, ['fail-open-notice unguarded']],
  ['denial 2, error 1', {}, ['fail-open-notice unguarded']],
  ['timeout 2, timeout 1', {}, ['fail-open-notice unguarded']],
  ['error 2, denial 1', {}, []],
  ['error 2, success 1', {}, []],
  ['error 2', { changed: 1 }, []],
  ['error 25', {}, ['unresolved-notice unproven']],
  ['error 2', { installed: 1 }, ['unresolved-notice unproven']],
  ['timeout 1', {}, ['timeout-notice warning']],
  ['timeout 30, timeout 1', {}, ['timeout-notice warning']],
  ['timeout 25', {}, []],
  ['error -48', {}, []],
  ['error 2, hidden failure 1', {}, ['fail-open-notice unguarded', 'hidden-failure-notice warning']],
  ['lost denial 1', {}, ['lost-denial-notice warning']],
  ['lost denial 2', { changed: 1 }, []],
])('%s, with %j', async (history, options, expected) => {
  const found = await diagnose(history, options);
  expect(found.map(({ rule, effect, severity }) => `${rule} ${effect ?? severity}`)).toEqual(expected);
});

test('the finding says how the session differed from the probe', async () => {
  const [{ cause }] = await diagnose('error 1');
  expect(cause).toMatch(/`it broke`.*folder `\/elsewhere`.*version 2\.1\.287.*2\.1\.358/);
});

test('a run keeps its cause while it goes on, and a new run has a new one', async () => {
  const now = Date.now();
  const began = async (history: string) =>
    (now - Number((await diagnose(history, { now }))[0].key?.split('@')[1])) / DAY;
  expect(await began('error 48, error 30, error 12, error 1')).toBe(2);
  expect(await began('error 48, error 12, error 1')).toBe(0.5);
  expect(await began('error 18, denial 15, error 12')).toBe(0.5);
});
