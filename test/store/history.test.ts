import fc from 'fast-check';
import { expect, test } from 'vitest';
import { openScratchDatabase } from '../../server/store/database.ts';
import {
  addPastSpans,
  closeOpenSpans,
  historyStart,
  readSpans,
  readSpansWithOutages,
  recordStanding,
  storeHeartbeat,
} from '../../server/store/history.ts';
import { STATES, type State } from '../../shared/states.ts';
import type { Span } from '../../shared/status.ts';
import { DAY } from '../../shared/time.ts';

const standing = (state: State) => ({ state, failMode: 'open' as const });
const past = (from: number, to: number): Span => ({ from, to, ...standing('unguarded'), origin: 'transcripts' });
const brief = (spans: Span[]) => spans.map(({ from, to, state }) => `${from}-${to} ${state}`);

test('an open span reaches to the heartbeat, and ends there when the daemon has died', () => {
  const db = openScratchDatabase();
  recordStanding(db, 'g', standing('at-risk'), 10);
  recordStanding(db, 'g', standing('at-risk'), 15);
  recordStanding(db, 'g', standing('unguarded'), 20);
  storeHeartbeat(db, 30);
  expect(brief(readSpans(db, 'g', 0, 100))).toEqual(['10-20 at-risk', '20-30 unguarded']);

  closeOpenSpans(db);
  recordStanding(db, 'g', standing('unguarded'), 60);
  storeHeartbeat(db, 70);
  expect(brief(readSpans(db, 'g', 12, 65))).toEqual(['12-20 at-risk', '20-30 unguarded', '60-65 unguarded']);
});

test('past spans fill only what nobody observed', () => {
  const db = openScratchDatabase();
  recordStanding(db, 'g', standing('protected'), 10);
  recordStanding(db, 'g', null, 20);
  recordStanding(db, 'g', standing('protected'), 40);
  storeHeartbeat(db, 50);
  addPastSpans(db, 'g', [past(0, 90)]);
  expect(brief(readSpans(db, 'g', 0, 100))).toEqual([
    '0-10 unguarded',
    '10-20 protected',
    '20-40 unguarded',
    '40-50 protected',
  ]);
});

test('after the clock is set back, the present state is what the timeline ends with', () => {
  const db = openScratchDatabase();
  recordStanding(db, 'g', standing('protected'), 10);
  storeHeartbeat(db, 90);
  closeOpenSpans(db);
  recordStanding(db, 'g', standing('unguarded'), 40);
  storeHeartbeat(db, 50);
  const expected = ['10-40 protected', '40-50 unguarded', '50-90 protected'];
  expect(brief(readSpans(db, 'g', 0, 100))).toEqual(expected);
  closeOpenSpans(db);
  expect(brief(readSpans(db, 'g', 0, 100))).toEqual(expected);
});

test("a guard's spans show the outages of its copies, open ones too, and never hide a worse one", () => {
  const db = openScratchDatabase();
  recordStanding(db, 'g', standing('protected'), 10);
  recordStanding(db, 'g', standing('unguarded'), 50);
  recordStanding(db, 'g', standing('protected'), 60);
  addPastSpans(db, 'a', [past(0, 20), { ...past(20, 30), state: 'at-risk' }]);
  recordStanding(db, 'b', standing('locked-out'), 40);
  recordStanding(db, 'stranger', standing('unguarded'), 0);
  storeHeartbeat(db, 70);
  expect(brief(readSpansWithOutages(db, ['g', 'a', 'b'], { from: 5, to: 100 }, 1))).toEqual([
    '5-20 unguarded',
    '20-40 protected',
    '40-50 locked-out',
    '50-60 unguarded',
    '60-70 locked-out',
  ]);
});

test('history starts with the oldest span, whenever that was added', () => {
  const db = openScratchDatabase();
  expect(historyStart(db)).toBe(null);
  recordStanding(db, 'g', standing('protected'), 50);
  addPastSpans(db, 'other', [past(20, 30), past(40, 45)]);
  expect(historyStart(db)).toBe(20);
});

test('spans that ended over 400 days ago are dropped', () => {
  const db = openScratchDatabase();
  addPastSpans(db, 'g', [past(0, DAY), past(2 * DAY, 200 * DAY)]);
  recordStanding(db, 'g', standing('protected'), 500 * DAY);
  recordStanding(db, 'g', null, 501 * DAY);
  expect(readSpans(db, 'g', 0, Infinity).map((span) => span.from / DAY)).toEqual([2, 500]);
});

test('spans never overlap, whatever the clock does', () => {
  const time = fc.integer({ min: 0, max: 60 });
  const step = fc.tuple(
    fc.constantFrom('record', 'record', 'gap', 'restart', 'past'),
    fc.constantFrom(...STATES),
    time,
    time,
  );
  const db = openScratchDatabase();
  let guards = 0;
  const property = fc.property(fc.array(step, { maxLength: 25 }), (steps) => {
    const id = `guard-${guards++}`;
    for (const [kind, state, at, other] of steps) {
      if (kind === 'restart') closeOpenSpans(db);
      else if (kind === 'past') addPastSpans(db, id, [past(at, other)]);
      else recordStanding(db, id, kind === 'gap' ? null : standing(state), at);
      storeHeartbeat(db, at);
      const spans = readSpans(db, id, 0, 100);
      expect(spans.filter((span, index) => span.from < (spans[index - 1]?.to ?? 0))).toEqual([]);
    }
  });
  fc.assert(property, { seed: 2, numRuns: 200 });
});
