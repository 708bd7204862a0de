import fc from 'fast-check';
import { expect, test } from 'vitest';
import { mergeSpans } from '../../server/daemon/timeline.ts';
import { isBroken, STATES } from '../../shared/states.ts';
import type { Span } from '../../shared/status.ts';

const length = fc.oneof(fc.integer({ min: 1, max: 5 }), fc.integer({ min: 1, max: 500 }));
const history = fc
  .array(fc.tuple(fc.oneof(fc.constant(0), length), length, fc.constantFrom(...STATES)), {
    maxLength: 120,
    size: 'max',
  })
  .map((parts) => {
    let at = 0;
    return parts.map(([gap, length, state]): Span => {
      at += gap + length;
      return { from: at - length, to: at, state, failMode: 'open', origin: 'observed' };
    });
  });
const total = (spans: Span[]) => spans.reduce((sum, { from, to }) => sum + to - from, 0);
const working = (spans: Span[]) => spans.filter((span) => !isBroken(span.state));

test('merging keeps every outage, invents no watched time, and leaves a drawable number in order', () => {
  const property = fc.property(history, (spans) => {
    const merged = mergeSpans(spans, 10);
    expect(merged.length).toBeLessThanOrEqual(21);
    expect(merged.filter((span, index) => span.from < (merged[index - 1]?.to ?? 0))).toEqual([]);
    expect(total(working(merged))).toBeLessThanOrEqual(total(working(spans)));
    for (const { from, to } of spans.filter((span) => span.state === 'unguarded')) {
      expect(merged.find((span) => span.from <= from && span.to >= to)?.state).toBe('unguarded');
    }
  });
  fc.assert(property, { seed: 2, numRuns: 200 });
});

test('a short history keeps even its smallest gap', () => {
  const span = (from: number, to: number): Span => ({
    from,
    to,
    state: 'protected',
    failMode: 'closed',
    origin: 'observed',
  });
  expect(mergeSpans([span(0, 5), span(5, 10), span(11, 1e6)], 10)).toEqual([span(0, 10), span(11, 1e6)]);
});
