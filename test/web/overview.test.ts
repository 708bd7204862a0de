import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { compareStates, STATES } from '../../shared/states.ts';
import { filterRows, groupRows, splitCopies, toRows } from '../../web/components/overview/rows.ts';
import { verdictOf } from '../../web/components/overview/verdict.ts';

let made = 0;
function guard(state, more = {}) {
  const id = `g${made++}`;
  return { id, family: id, name: id, project: '/p', source: 'project', state, failMode: 'open', ...more };
}

const error = { severity: 'error', accepted: null, causeId: 'comma' };
const verdict = (guards, more = {}) =>
  verdictOf(toRows(guards), { findings: [], incidents: [], loading: false, ...more });

describe('the verdict', () => {
  test.each([
    [[], 'No guard is checking what Claude Code does'],
    [['protected', 'unguarded', 'unguarded'], '2 of 3 guards are letting calls through'],
    [['protected', 'locked-out'], '1 of 2 guards is refusing even harmless calls'],
    [['at-risk'], 'Your guard works today, but could let calls through if it broke'],
    [['protected', 'unproven'], '1 of 2 guards is yet to be proven'],
    [['protected', 'protected', 'off'], 'Both guards work, and would refuse calls if they broke'],
    [['off'], '1 guard is turned off'],
  ])('of %j', (states, sentence) => {
    expect(verdict(states.map((state) => guard(state))).sentence).toBe(sentence);
  });

  test('counts a cause that projects share once, and an accepted one not at all', () => {
    const findings = [error, error, { ...error, causeId: 'other', accepted: { reason: 'known' } }];
    expect(verdict([guard('protected')], { findings }).sentence).toBe('1 problem in your set-up needs fixing');
  });

  test('is green only when every guard that is on is protected and nothing else is wrong', () => {
    const states = fc.array(fc.constantFrom(...STATES), { maxLength: 3 });
    fc.assert(
      fc.property(states, fc.boolean(), fc.boolean(), fc.boolean(), (states, finding, open, loading) => {
        const on = states.filter((state) => state !== 'off');
        const fine = on.length > 0 && on.every((state) => state === 'protected') && !finding && !open && !loading;
        const guards = states.map((state) => guard(state));
        const { tone } = verdict(guards, { findings: finding ? [error] : [], incidents: [{ open }], loading });
        expect(tone === 'protected').toBe(fine);
      }),
      { seed: 1, numRuns: 2000 },
    );
  });
});

describe('rows', () => {
  const copy = (state, project) => guard(state, { source: 'user', family: 'mine', name: 'mine.sh', project });
  const copies = [copy('protected', '/shop'), copy('unguarded', '/billing'), copy('protected', '/docs')];

  test('a user-level guard is one row that shows its worst copy and knows where it differs', () => {
    const [row, ...others] = toRows(copies);
    expect(others).toEqual([]);
    expect(row).toMatchObject({ project: null, worst: { project: '/billing' } });
    expect(splitCopies(row.copies)).toEqual({ usual: [copies[2], copies[0]], differing: [copies[1]] });
  });

  test('a search for a project shows how a shared guard stands there', () => {
    expect(filterRows(toRows(copies), ' SHOP mine').map((row) => row.worst)).toEqual([copies[0]]);
    expect(filterRows(toRows(copies), 'shop other')).toEqual([]);
  });

  test('grouping loses no guard, and puts the worst first', () => {
    const one = fc.record({
      state: fc.constantFrom(...STATES),
      project: fc.constantFrom('/a', '/b', '/c'),
      source: fc.constantFrom('user', 'project', 'plugin'),
      family: fc.constantFrom('x', 'y', 'z'),
    });
    fc.assert(
      fc.property(fc.array(one), (specs) => {
        const guards = specs.map((spec) => guard(spec.state, spec));
        const groups = groupRows(toRows(guards));
        expect(new Set(groups.flatMap(({ rows }) => rows.flatMap((row) => row.copies)))).toEqual(new Set(guards));
        for (const rows of [groups.map((group) => group.rows[0]), ...groups.map((group) => group.rows)]) {
          const states = rows.map((row) => row.worst.state);
          expect(states).toEqual(states.toSorted(compareStates));
        }
      }),
      { seed: 1 },
    );
  });
});
