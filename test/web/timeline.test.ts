import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DAY, HOUR, MINUTE } from '../../shared/time.ts';
import { fittingRange, RANGES, ticksOf } from '../../web/components/timeline/ranges.ts';
import { layOut, withGaps } from '../../web/components/timeline/spans.ts';

test.each([
  [0, '1h'],
  [3 * HOUR, '24h'],
  [30 * DAY + HOUR, '30d'],
  [400 * DAY, '90d'],
])('a history of %i ms opens at %s', (length, range) => {
  expect(fittingRange(length).value).toBe(range);
});

test('every range has three to five ticks, in order, on round local times', () => {
  const times = fc.integer({ min: Date.UTC(2027, 0), max: Date.UTC(2028, 0) });
  fc.assert(
    fc.property(times, fc.constantFrom(...RANGES), (to, { length }) => {
      const ticks = ticksOf({ from: to - length, to });
      expect([3, 4, 5]).toContain(ticks.length);
      expect([to - length, ...ticks, to]).toEqual([to - length, ...ticks, to].toSorted((a, b) => a - b));
      for (const tick of ticks.map((at) => new Date(at))) {
        expect(length > DAY ? tick.getHours() : tick.getMinutes() % 15).toBe(0);
      }
    }),
    { seed: 1 },
  );
});

const LAST_HOUR = { from: 0, to: HOUR };

test('a few seconds of trouble, recovery and downtime each get room of their own', () => {
  const spans = [
    { from: 0, to: HOUR - 4000, state: 'protected' },
    { from: HOUR - 4000, to: HOUR - 3000, state: 'unguarded' },
    { from: HOUR - 3000, to: HOUR - 2000, state: 'protected' },
    { from: HOUR - 1000, to: HOUR, state: 'protected' },
  ];
  const drawn = layOut(withGaps(spans), LAST_HOUR).map(({ span, left }) => [span?.state ?? 'gap', left.toFixed(1)]);
  expect(drawn).toEqual([
    ['protected', '0.0'],
    ['unguarded', '96.1'],
    ['protected', '97.6'],
    ['gap', '98.4'],
    ['protected', '99.2'],
  ]);
});

test('many brief outages do not paint the whole band', () => {
  const spans = Array.from({ length: 60 }, (_, index) => [
    { from: index * MINUTE, to: index * MINUTE + 1000, state: 'unguarded' },
    { from: index * MINUTE + 1000, to: (index + 1) * MINUTE, state: 'protected' },
  ]).flat();
  const red = layOut(withGaps(spans), LAST_HOUR).filter(({ span }) => span.state === 'unguarded');
  expect(red.reduce((sum, { width }) => sum + width, 0)).toBeCloseTo(24);
});

test('however many spans crowd in, each is visible, inside the band and near its true place', () => {
  fc.assert(
    fc.property(fc.uniqueArray(fc.nat(HOUR), { maxLength: 300, size: 'max' }), (times) => {
      times.sort((a, b) => a - b);
      const spans = times.slice(1).map((to, index) => ({ from: times[index], to, state: 'unguarded' }));
      const misplaced = layOut(withGaps(spans), LAST_HOUR).filter(
        ({ left, width, to }) =>
          width < (spans.length <= 30 ? 1.49 : 0.39) ||
          left < 0 ||
          left + width > 100.01 ||
          Math.abs(left + width - (to / HOUR) * 100) > 8.01,
      );
      expect(misplaced).toEqual([]);
    }),
    { seed: 1, numRuns: 30 },
  );
});
