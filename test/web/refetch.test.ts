import { QueryObserver } from '@tanstack/react-query';
import { expect, test, vi } from 'vitest';

vi.stubGlobal('localStorage', { getItem: () => null });
vi.stubGlobal('addEventListener', () => {});
const { queryClient, refetch } = await import('../../web/api/queries.ts');

/** A query whose answer is the value at the time of asking, and comes a moment later. */
function watch(topic: string, read: () => number) {
  const queryFn = vi.fn(() => new Promise((resolve) => setTimeout(resolve, 5, read())));
  const observer = new QueryObserver(queryClient, { queryKey: [topic], queryFn });
  return { observer, queryFn, leave: observer.subscribe(() => {}) };
}

test('a burst of changes during a fetch costs one more, and ends on the newest answer', async () => {
  let value = 0;
  const { observer, queryFn } = watch('status', () => value);
  await Promise.all(Array.from({ length: 50 }, () => ++value && refetch('status')));
  expect(observer.getCurrentResult().data).toBe(50);
  expect(queryFn).toHaveBeenCalledTimes(2);
});

test('the answer for a page that was left is forgotten, and not fetched again', async () => {
  const { queryFn, leave } = watch('notices', () => 1);
  leave();
  await refetch('notices');
  expect(queryFn).toHaveBeenCalledTimes(1);
  expect(queryClient.getQueryState(['notices'])).toBeUndefined();
});
