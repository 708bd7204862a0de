import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { writeSampleTeam } from '../../server/team/sample.ts';
import { STATES } from '../../shared/states.ts';
import { gridOf } from '../../shared/team-grid.ts';
import { DAY, HOUR } from '../../shared/time.ts';
import { scratchFolder } from '../support/scratch.ts';
import { guard, NOW, project, report, reviewFolder, reviewOf, said } from './support.ts';

const BROKEN = { state: 'unguarded', failMode: 'open' };

describe('the verdict', () => {
  test.each([
    [{}, 'protected', 'Every guard is protected on both machines', true],
    [BROKEN, 'unguarded', 'Calls are getting past guards on b', false],
    [{ state: 'locked-out' }, 'locked-out', 'A broken guard is refusing harmless calls on b', false],
    [{ state: 'unproven' }, 'unproven', 'Some guards are not proven on b', true],
    [{ state: 'at-risk' }, 'at-risk', 'Some guards on b work now, but would let calls through if they broke', true],
    [{ state: 'off' }, 'unproven', 'No guard is in use on b', true],
  ])('with a guard that is %o', async (changes, tone, sentence, passed) => {
    const review = await reviewOf([report('a'), report('b', [guard('push.sh', changes)])]);
    expect(review).toMatchObject({ verdict: { tone, sentence }, passed });
  });

  test('an empty folder is not healthy', async () => {
    expect((await reviewOf([])).verdict).toMatchObject({
      tone: 'unproven',
      sentence: 'There is no report here yet',
    });
  });

  test("a project's own error fails its machine until it is accepted", async () => {
    const finding = { rule: 'expectation-unmet', severity: 'error', title: 'An expectation is not met' };
    const withFinding = (accepted) => {
      const projects = [project('api', [guard('push.sh')], { findings: [{ ...finding, accepted }] })];
      return reviewOf([report('a', [], { projects })]);
    };
    expect((await withFinding(false)).passed).toBe(false);
    expect((await withFinding(true)).passed).toBe(true);
  });

  test('an open incident, as after a guard was removed, is not green', async () => {
    const incidents = [{ id: '1', kind: 'guard-removed', guardIds: [], openedAt: NOW, resolvedAt: null }];
    const { verdict } = await reviewOf([report('a', undefined, { incidents })]);
    expect(verdict).toMatchObject({ tone: 'at-risk', sentence: 'An incident is open on a' });
  });

  test('is green only when every machine is fresh and every guard in use is protected', async () => {
    const machine = fc.record({
      quiet: fc.constantFrom(false, false, true),
      states: fc.array(fc.constantFrom(...STATES, 'protected', 'protected', 'protected'), {
        minLength: 2,
        maxLength: 2,
      }),
    });
    const property = fc.asyncProperty(fc.array(machine, { minLength: 1, maxLength: 3 }), async (machines) => {
      const review = await reviewOf(
        machines.map(({ quiet, states }, index) =>
          report(
            `m${index}`,
            states.map((state, place) => guard(`g${place}`, { state })),
            { writtenAt: quiet ? NOW - 4 * DAY : NOW },
          ),
        ),
      );
      const sound = ({ quiet, states }) =>
        !quiet && states.includes('protected') && states.every((state) => state === 'protected' || state === 'off');
      expect(review.verdict.tone === 'protected').toBe(machines.every(sound));
    });
    await fc.assert(property, { seed: 9, numRuns: 80 });
  });
});

describe('a quiet machine', () => {
  test.each([
    [NOW - 71 * HOUR, 'protected'],
    [NOW - 73 * HOUR, 'not-heard-from'],
    [NOW + HOUR, 'protected'],
    [NOW + 30 * DAY, 'not-heard-from'],
  ])('a report written at %d is %s', async (writtenAt, status) => {
    expect((await reviewOf([report('a', undefined, { writtenAt })])).machines[0].status).toBe(status);
  });

  test('has no guard that reads as healthy', async () => {
    const { machines } = await reviewOf([report('a', undefined, { writtenAt: NOW - 4 * DAY })]);
    expect(machines[0].guards).toMatchObject([
      {
        state: 'unproven',
        failMode: 'unknown',
        lastReportedState: 'protected',
        findings: [{ rule: 'not-heard-from' }],
      },
    ]);
  });
});

test('the grid puts the worst machine and guard first, and folds a user guard into one cell', async () => {
  const own = (changes) => guard('own.sh', { source: 'user', machineWide: true, ...changes });
  const review = await reviewOf([
    report('a', [guard('push.sh'), own({})]),
    report('z', [], { projects: [project('api', [guard('push.sh'), own({})]), project('web', [own(BROKEN)])] }),
  ]);
  expect(review.machines.map(({ name }) => name)).toEqual(['z', 'a']);
  const grid = gridOf(review.rows, review.machines);
  expect(grid.map(({ title, rows }) => [title, rows.map(({ cells }) => cells.map((cell) => cell.status))])).toEqual([
    ['Across projects', [['unguarded', 'protected']]],
    ['api', [['protected', 'protected']]],
  ]);
});

test('two machines with one name stay two', async () => {
  const twin = report('laptop', undefined, { machine: { id: 'abcdef0123456789', name: 'laptop' } });
  const { machines } = await reviewOf([report('laptop'), twin]);
  expect(machines.map(({ name }) => name)).toEqual(['laptop', 'laptop']);
  expect(new Set(machines.map(({ label }) => label)).size).toBe(2);
});

test('figures are split at the start of the period, with unobserved time apart', async () => {
  const edge = NOW - 7 * DAY;
  const spans = [{ from: edge - HOUR, to: edge + DAY, ...BROKEN, origin: 'observed' }];
  const review = await reviewOf([
    report('a', [guard('push.sh', { spans })], {
      watched: [[edge - 3 * HOUR, edge + 2 * HOUR]],
      unguarded: [[edge - HOUR, edge + 2 * HOUR]],
      incidents: [{ id: '1', kind: 'guard-broken', guardIds: [], openedAt: edge - HOUR, resolvedAt: edge + DAY }],
      uncheckedCalls: [
        { day: edge - DAY, count: 3 },
        { day: edge + DAY, count: 4 },
      ],
    }),
  ]);
  expect(review.current).toEqual({ unguardedMs: 2 * HOUR, unobservedMs: 166 * HOUR, incidents: 0, uncheckedCalls: 4 });
  expect(review.previous).toEqual({ unguardedMs: HOUR, unobservedMs: 165 * HOUR, incidents: 1, uncheckedCalls: 3 });
  expect(review.machines[0].guards[0].unguardedMs).toBe(2 * HOUR);
});

describe('drift', () => {
  test('names a missing guard, a differing script and an old version', async () => {
    const both = [guard('push.sh'), guard('env.sh')];
    const review = await reviewOf([
      report('a', both),
      report('b', [guard('push.sh', { scriptHash: 'bbbbbbbbbbbb' }), guard('env.sh')]),
      report('c', [], { projects: [project('api', [guard('push.sh')], { claudeVersion: '2.1.287' })] }),
    ]);
    expect(said(review, review.drift)).toEqual([
      'c: env.sh in api is missing, though it is on 2 other machines.',
      'b: push.sh in api has a different script from the one on 2 other machines.',
      'c: Claude Code 2.1.287 is too old for onFailure, so a guard that breaks lets calls through.',
    ]);
    expect(review.passed).toBe(true);
  });

  test("is not found in another project, one person's own guard, or a quiet machine", async () => {
    const review = await reviewOf([
      report('a', [guard('push.sh'), guard('own.sh', { source: 'user', machineWide: true })]),
      report('b'),
      report('c', [], { projects: [project('web', [guard('npm.sh')])] }),
      report('d', [guard('older.sh')], { writtenAt: NOW - 9 * DAY }),
    ]);
    expect(review.drift).toEqual([]);
  });

  test('two repositories with one name are told apart', async () => {
    const other = project('api', [guard('other.sh')], { key: 'f00d' });
    const review = await reviewOf([report('a'), report('b', [], { projects: [other] })]);
    expect(review.rows.map((row) => row.project)).toEqual(['api (api)', 'api (f00d)']);
    expect(review.drift).toEqual([]);
  });
});

test('the sample team shows each kind of trouble', async () => {
  const folder = join(scratchFolder(), 'team');
  await writeSampleTeam(folder, NOW);
  const review = await reviewFolder(folder);
  expect(review.skipped).toEqual([]);
  expect(review.machines.map(({ status }) => status)).toEqual([
    'failing',
    'not-heard-from',
    'lacks-guards',
    'at-risk',
    'protected',
  ]);
  expect(review.drift.map(({ kind }) => kind)).toEqual(['missing-guard', 'different-script', 'old-version']);
  expect(said(review, review.lastSignOff.changes)).toContain('laptop-5: Went quiet.');
});
