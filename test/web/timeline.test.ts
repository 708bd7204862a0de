import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DAY, HOUR } from '../../shared/time.ts';
import { fittingRange, RANGES, ticksOf } from '../../web/components/timeline/ranges.ts';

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
