import { expect, onTestFinished, test, vi } from 'vitest';
import { Access } from '../../server/http/access.ts';
import { openScratchDatabase } from '../../server/store/database.ts';

test('a pairing code lasts a minute, and is no token', () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const access = new Access(openScratchDatabase());
  const [early, late] = [access.issueCode(), access.issueCode()];
  expect(access.callerOf(`Bearer ${early}`)).toBeNull();
  vi.advanceTimersByTime(59_000);
  const token = access.pair(early, 'Mozilla/5.0 Chrome/156.0 Safari/537.36');
  expect(access.browsers(access.callerOf(`Bearer ${token}`) ?? '')).toMatchObject([{ label: 'Chrome', current: true }]);
  vi.advanceTimersByTime(2000);
  expect(access.pair(late)).toBeNull();
});
