import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DAY, HOUR } from '../../shared/time.ts';
import { guard, NOW, project, report, reviewFolder, reviewOf, said, teamFolder } from './support.ts';

async function breaches(policy: unknown, ...reports) {
  const review = await reviewOf(reports, { 'policy.json': policy });
  return said(review, review.breaches);
}

const running = (changes) => report('a', [], { projects: [project('api', [guard('push.sh')], changes)] });

test('a team that meets every requirement passes', async () => {
  const policy = {
    roster: [' A '],
    requiredGuards: ['Push', { name: 'push.sh', project: 'API' }, { name: 'other.sh', project: 'web' }],
    mustFailClosed: true,
    leastVersion: 'v2.1.358',
    allowManagedHooksOnly: true,
  };
  const review = await reviewOf([running({ allowManagedHooksOnly: true })], { 'policy.json': policy });
  expect(review).toMatchObject({ hasPolicy: true, breaches: [], passed: true });
});

test('a machine on the roster that is absent or quiet is a breach; one that is off the roster is only noted', async () => {
  const quiet = { writtenAt: NOW - 4 * DAY };
  const review = await reviewOf([report('a'), report('b', undefined, quiet), report('retired', undefined, quiet)], {
    'policy.json': { roster: ['a', 'b', 'c'] },
  });
  expect(said(review, review.breaches)).toEqual(['b, c: Not heard from, so it cannot be shown to meet the policy.']);
  expect(said(review, review.drift)).toEqual(['retired: Not on the roster.']);
  expect(review.machines.find(({ name }) => name === 'c')).toMatchObject({
    status: 'not-heard-from',
    reportedAt: null,
  });
  expect(review.passed).toBe(false);
});

test('quietAfterHours sets how long a report is good for', async () => {
  const earlier = report('a', undefined, { writtenAt: NOW - 3 * HOUR });
  expect(await breaches({ quietAfterHours: 4 }, earlier)).toEqual([]);
  expect(await breaches({ quietAfterHours: 2 }, earlier)).toHaveLength(1);
});

test.each([
  [[project('api', [])], 'is missing'],
  [[], 'is missing'],
  [[project('api', [guard('push.sh', { machineWide: true })]), project('web', [])], 'is missing in web'],
  [[project('api', [guard('push.sh', { state: 'off' })])], 'is turned off in api'],
  [[project('api', [guard('push.sh', { state: 'unguarded' })])], 'is letting calls through in api'],
])('a required guard, case %#', async (projects, what) => {
  expect(await breaches({ requiredGuards: ['push.sh'] }, report('a', [], { projects }))).toEqual([
    `a: push.sh is required, but ${what}.`,
  ]);
});

test("a project's own guard is required where the team has it, or where the policy says", async () => {
  const a = report('a', [], {
    projects: [project('api', [guard('push.sh')]), project('web', []), project('notes', [])],
  });
  const b = report('b', [], { projects: [project('web', [guard('push.sh')])] });
  expect(await breaches({ requiredGuards: ['push.sh'] }, a, b)).toEqual([
    'a: push.sh is required, but is missing in web.',
  ]);
  expect(await breaches({ requiredGuards: [{ name: 'push.sh', project: 'notes' }] }, a, b)).toEqual([
    'a: push.sh is required, but is missing in notes.',
  ]);
});

test('mustFailClosed covers every guard in use, or those that it names', async () => {
  const machine = report('a', [
    guard('open.sh', { state: 'at-risk', failMode: 'open' }),
    guard('untested.sh', { state: 'unproven', failMode: 'unknown' }),
    guard('off.sh', { state: 'off', failMode: 'open' }),
  ]);
  const open = 'a: open.sh in api must fail closed, but lets calls through when it breaks.';
  const untested = 'a: untested.sh in api must fail closed, but that has not been tested.';
  expect(await breaches({ mustFailClosed: true }, machine)).toEqual([open, untested]);
  expect(await breaches({ mustFailClosed: ['open.sh'] }, machine)).toEqual([open]);
  expect(await breaches({ mustFailClosed: false }, machine)).toEqual([]);
});

test('leastVersion compares numbers, and an unknown version does not meet it', async () => {
  const policy = { leastVersion: '2.1.295' };
  expect(await breaches(policy, running({ claudeVersion: '2.1.1000' }))).toEqual([]);
  expect(await breaches(policy, running({ claudeVersion: '2.1.30' }))).toEqual([
    'a: Claude Code must be 2.1.295 or later, but 2.1.30 is in use.',
  ]);
  expect(await breaches(policy, running({ claudeVersion: null }))).toHaveLength(1);
});

test('allowManagedHooksOnly must be in force', async () => {
  expect(await breaches({ allowManagedHooksOnly: true }, report('a'))).toEqual([
    'a: Managed settings must set allowManagedHooksOnly, but do not.',
  ]);
});

test.each([
  ['{"roster": ["a",]}', 'not valid UTF-8 JSON'],
  ['', 'not valid UTF-8 JSON'],
  ['[]', 'one JSON object'],
  ['{"requiredGuard": []}', '"requiredGuard" is not a policy key'],
  ['{"leastVersion": 2.1}', '"leastVersion" must be a version'],
  ['{"requiredGuards": [{"guard": "x"}]}', '"requiredGuards" must be a list'],
])('the policy %s is itself a breach', async (text, cause) => {
  expect(await breaches(text, report('a'))).toEqual([expect.stringContaining(cause)]);
});

test('a policy saved by Notepad under a capital letter is read', async () => {
  const review = await reviewOf([report('a')], { 'Policy.JSON': '\ufeff{\r\n"roster": ["a", "b"]\r\n}\r\n' });
  expect(review.breaches).toMatchObject([{ kind: 'not-heard-from' }]);
});

test('a policy under another extension is named, not passed over', async () => {
  const review = await reviewOf([report('a')], { 'policy.json.txt': '{}' });
  expect(review.skipped).toMatchObject([{ file: 'policy.json.txt', reason: 'A policy must be named policy.json.' }]);
});

test('any policy file is either applied or a breach that says why', async () => {
  const keys = [
    'roster',
    'requiredGuards',
    'mustFailClosed',
    'leastVersion',
    'quietAfterHours',
    'constructor',
    '__proto__',
  ];
  const json = fc.dictionary(fc.constantFrom(...keys), fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.array(fc.string())), {
    maxKeys: 2,
  });
  const content = fc.oneof(
    json.map((value) => JSON.stringify(value)),
    fc.json({ maxDepth: 1 }),
    fc.uint8Array().map((bytes) => Buffer.from(bytes)),
  );
  const folder = teamFolder([report('a')]);
  const property = fc.asyncProperty(content, async (policy) => {
    const { hasPolicy, breaches, passed } = await reviewFolder(teamFolder([], { 'policy.json': policy }, folder));
    expect([hasPolicy, passed]).toEqual([true, breaches.length === 0]);
    for (const { message } of breaches) expect(message).not.toMatch(/must be (undefined|function|\[object)/);
  });
  await fc.assert(property, { seed: 9, numRuns: 150 });
});
