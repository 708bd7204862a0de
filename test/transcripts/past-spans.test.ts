import fc from 'fast-check';
import { expect, test } from 'vitest';
import { pastSpans } from '../../server/transcripts/past-spans.ts';
import { NOTICE_KINDS } from '../../shared/notice.ts';
import { DAY, MINUTE } from '../../shared/time.ts';

test.each([
  ['error 0, error 30, error 200', ['unguarded 0-31', 'unguarded 200-201']],
  ['error 0, denied 10, error 20', ['unguarded 0-1', 'unguarded 20-21']],
  ['timeout 0, failed-blocked 10', ['locked-out 10-11']],
  ['timeout 0, timeout 10', ['unguarded 0-11']],
  ['denied 0, async-error 5, cancelled 9', []],
])('%s', (history, expected) => {
  const notices = [...history.matchAll(/([a-z-]+) (\d+)/g)].map(([, kind, at]) => ({ kind, at: Number(at) * MINUTE }));
  expect(pastSpans(notices, DAY).map(({ state, from, to }) => `${state} ${from / MINUTE}-${to / MINUTE}`)).toEqual(
    expected,
  );
});

test('spans are in order, never overlap and never reach into the future', () => {
  const notice = fc.record({ at: fc.nat(DAY), kind: fc.constantFrom(...NOTICE_KINDS) });
  const holds = fc.property(fc.array(notice, { size: 'medium' }), fc.nat(DAY), (notices, now) => {
    const spans = pastSpans(
      notices.toSorted((a, b) => a.at - b.at),
      now,
    );
    return spans.every(({ from, to }, index) => from < to && to <= (spans[index + 1]?.from ?? now));
  });
  fc.assert(holds, { seed: 1 });
});
