import { execFileSync } from 'node:child_process';
import { rmSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { reviewCsv } from '../../server/team/export/csv.ts';
import { reviewHtml } from '../../server/team/export/html.ts';
import { emptyCache, readTeamFolder } from '../../server/team/folder.ts';
import { scratchFolder } from '../support/scratch.ts';
import { guard, NOW, report, reviewFolder, reviewOf, teamFolder } from './support.ts';

const whole = JSON.stringify(report('b'));

test.each([
  ['half synced', whole.slice(0, 200), 'half synced'],
  ['empty', '', 'half synced'],
  ['filled with zeros', Buffer.alloc(4096), 'half synced'],
  ['in conflict', `<<<<<<< HEAD\n${whole}\n=======\n${whole}\n>>>>>>> main\n`, 'conflict markers'],
  ['newer', { format: 'guardwatch-report', version: 2 }, 'format version 2'],
  ['something else', { name: 'package' }, 'not a guardwatch report'],
  ['null', 'null', 'not a guardwatch report'],
  ['nested very deep', `${'['.repeat(200_000)}${']'.repeat(200_000)}`, 'not a guardwatch report'],
  ['damaged', report('b', [guard('push.sh', { state: 'fine' })]), 'projects.0.guards.0.state'],
])('a report that is %s is named, and the rest still show', async (_, content, reason) => {
  const review = await reviewOf([report('a')], { 'b.json': content });
  expect(review.machines.map(({ name }) => name)).toEqual(['a']);
  expect(review.skipped).toMatchObject([{ file: 'b.json', reason: expect.stringContaining(reason) }]);
  expect(review.verdict.tone).toBe(reason === 'not a guardwatch report' ? 'protected' : 'unproven');
});

test('an oversized file and a FIFO are refused without being read', async () => {
  const folder = teamFolder([report('a')], { 'huge.json': '' });
  truncateSync(join(folder, 'huge.json'), 2 ** 32);
  execFileSync('mkfifo', [join(folder, 'pipe.json')]);
  expect((await reviewFolder(folder)).skipped).toMatchObject([
    { file: 'huge.json', reason: 'It is larger than 16 MB.' },
    { file: 'pipe.json', reason: 'It is not a file.' },
  ]);
});

test('of conflicted copies, the newest is used', async () => {
  const review = await reviewOf([], {
    'a.json': report('a', [guard('push.sh', { state: 'unguarded' })], { writtenAt: NOW - 1 }),
    'a (conflicted copy).json': report('a'),
  });
  expect(review.machines).toMatchObject([{ name: 'a', status: 'protected' }]);
  expect(review.skipped).toMatchObject([{ file: 'a.json' }]);
  expect(review.verdict.tone).toBe('protected');
});

test('a byte order mark, CRLF and unknown fields change nothing, and other files are passed over', async () => {
  const saved = `\ufeff${JSON.stringify({ ...report('a'), later: 1 }, null, 2).replaceAll('\n', '\r\n')}`;
  const review = await reviewOf([], { 'A.JSON': saved, '._a.json': 'x', 'README.md': 'x', 'a.json.123': '{' });
  expect(review).toMatchObject({ machines: [{ name: 'a', status: 'protected' }], skipped: [] });
});

test('a folder that cannot be read is an error that names it', async () => {
  const folder = join(scratchFolder(), 'away');
  await expect(readTeamFolder(folder)).rejects.toThrow(`${folder}: it does not exist`);
});

test('the cache follows changed and deleted files', async () => {
  const [cache, folder] = [emptyCache(), teamFolder([report('a')], { 'b.json': report('b') })];
  await readTeamFolder(folder, cache);
  teamFolder([report('a', [])], {}, folder);
  rmSync(join(folder, 'b.json'));
  expect((await readTeamFolder(folder, cache)).reports).toMatchObject([{ projects: [{ guards: [] }] }]);
  const [first, second] = [await readTeamFolder(folder, cache), await readTeamFolder(folder, cache)];
  expect(second.reports[0]).toBe(first.reports[0]);
});

test('no value anywhere in a report stops the review or its exports', async () => {
  const spans = [{ from: 1, to: NOW, state: 'unguarded', failMode: 'open', origin: 'observed' }];
  const incidents = [{ id: '1', kind: 'lock-out', guardIds: ['x'], openedAt: NOW, resolvedAt: null }];
  const text = JSON.stringify(report('b', [guard('push.sh', { spans })], { incidents, watched: [[1, 2]] }));
  const values = [...text.matchAll(/(?<=:)(?:"[^"]*"|\d+|null|false|\[\])/g)];
  const odd = fc.oneof(fc.jsonValue({ maxDepth: 1 }), fc.constantFrom('__proto__', 'constructor', 1e300, -1, '2.1'));
  const folder = teamFolder([report('a')], { 'policy.json': { leastVersion: '2.1.295', mustFailClosed: true } });
  const property = fc.asyncProperty(fc.constantFrom(...values), odd, async (place, value) => {
    const changed = text.slice(0, place.index) + JSON.stringify(value) + text.slice(place.index + place[0].length);
    const review = await reviewFolder(teamFolder([], { 'b.json': changed }, folder));
    expect(review.machines.length + review.skipped.length).toBe(2);
    expect(reviewHtml(review, []) + reviewCsv(review)).toContain('push.sh');
  });
  await fc.assert(property, { seed: 9, numRuns: 150 });
});
