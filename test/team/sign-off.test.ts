import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { writeSignOff } from '../../server/team/sign-off.ts';
import { DAY } from '../../shared/time.ts';
import { guard, NOW, project, report, reviewFolder, said, teamFolder } from './support.ts';

async function signOff(folder: string, note: string, now = NOW) {
  await writeSignOff(folder, await reviewFolder(folder, now), 'lead', note);
}

test('the next review opens on what changed, worst first', async () => {
  const before = [guard('push.sh'), guard('env.sh', { state: 'unguarded' }), guard('old.sh')];
  const folder = teamFolder([report('a', before), report('quiet'), report('gone')]);
  await signOff(folder, 'Looked at all three.');
  expect((await reviewFolder(folder)).lastSignOff).toEqual({
    at: NOW,
    by: 'lead',
    note: 'Looked at all three.',
    changes: [],
  });

  const later = NOW + 5 * DAY;
  const after = [guard('push.sh', { state: 'unguarded', scriptHash: 'b' }), guard('env.sh'), guard('new.sh')];
  const incidents = [
    { id: '1', kind: 'guard-broken', guardIds: [], openedAt: NOW - 1, resolvedAt: NOW + 1 },
    { id: '2', kind: 'folder-moved', guardIds: [], openedAt: NOW + 1, resolvedAt: NOW + DAY },
  ];
  const projects = [project('api', after, { claudeVersion: '2.1.360' })];
  teamFolder(
    [report('a', [], { projects, incidents, writtenAt: later }), report('new', [], { writtenAt: later })],
    {},
    folder,
  );
  rmSync(join(folder, `${report('gone').machine.id}.json`));
  const review = await reviewFolder(folder, later);
  expect(said(review, review.lastSignOff.changes)).toEqual([
    'a: old.sh in api is gone.',
    'a: push.sh in api went from “Protected, fails closed” to “Failing open now”.',
    'quiet: Went quiet.',
    'There is no longer a report from gone.',
    'a: Claude Code went from 2.1.358 to 2.1.360.',
    'a: The script of push.sh in api changed.',
    'a: new.sh in api is new: “Protected, fails closed”.',
    'new: Began to report.',
    'a: A hooks folder moved, and the incident is over.',
    'a: env.sh in api went from “Failing open now” to “Protected, fails closed”.',
  ]);
});

test('signing off hides no problem', async () => {
  const folder = teamFolder([report('a', [guard('push.sh', { state: 'unguarded' })])]);
  await signOff(folder, 'Known.');
  expect((await reviewFolder(folder)).passed).toBe(false);
});

test('the newest sign-off that can be read is used', async () => {
  const folder = teamFolder([report('a')], { 'sign-offs/2028-01-01T00-00-00.000Z.json': '{"format' });
  await signOff(folder, 'first');
  await signOff(folder, 'second', NOW + 1);
  expect(await reviewFolder(folder)).toMatchObject({
    lastSignOff: { note: 'second' },
    skipped: [{ file: 'sign-offs/2028-01-01T00-00-00.000Z.json' }],
  });
});
