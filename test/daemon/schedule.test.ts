import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { type Candidate, Schedule } from '../../server/daemon/schedule.ts';
import { DAY, HOUR, MINUTE } from '../../shared/time.ts';

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

/** A schedule whose probes each take 100 ms, all of it CPU. */
function createSchedule(candidates: Candidate[] = [], mustWait = () => false) {
  const started: string[] = [];
  const running: string[] = [];
  const together: string[][] = [];
  const schedule = new Schedule({
    async probe(id) {
      started.push(id);
      running.push(id);
      together.push([...running]);
      await new Promise((resolve) => setTimeout(resolve, 100));
      running.splice(running.indexOf(id), 1);
      return 100;
    },
    candidates: () => candidates,
    mustWait,
    idle() {},
  });
  const times = (prefix: string) => started.filter((id) => id.startsWith(prefix)).length;
  return { schedule, started, together, times };
}

const guards = (pace: Candidate['pace'], length: number) =>
  Array.from({ length }, (_, index) => ({ id: `${pace}${index}`, pace, lastProbeAt: Date.now() }));

test('requests and changes go ahead of the backlog, two at a time', async () => {
  const { schedule, started, together } = createSchedule();
  for (const id of ['a', 'b', 'c', 'd', 'e']) schedule.add(id, 'first');
  await vi.advanceTimersByTimeAsync(10);
  schedule.add('changed', 'change');
  schedule.add('e', 'request');
  await vi.advanceTimersByTimeAsync(1000);
  expect(started).toEqual(['a', 'b', 'e', 'changed', 'c', 'd']);
  expect(Math.max(...together.map((ids) => ids.length))).toBe(2);
});

test('a long round leaves a place free, which a change takes at once', async () => {
  const { schedule, together } = createSchedule();
  for (const { id } of guards('active', 200)) schedule.add(id, 'first');
  await vi.advanceTimersByTimeAsync(10);
  schedule.add('changed', 'change');
  await vi.advanceTimersByTimeAsync(10);
  expect(together).toEqual([['active0'], ['active0', 'changed']]);
});

test('while many projects wait to be read, only a request starts', async () => {
  let reading = true;
  const { schedule, started } = createSchedule([], () => reading);
  schedule.add('changed', 'change');
  schedule.add('asked', 'request');
  await vi.advanceTimersByTimeAsync(1000);
  expect(started).toEqual(['asked']);
  reading = false;
  schedule.fillSoon();
  await vi.advanceTimersByTimeAsync(10);
  expect(started).toEqual(['asked', 'changed']);
});

test('a guard that changes during its probe is probed once more, afterwards', async () => {
  const { schedule, together } = createSchedule();
  schedule.add('a', 'change');
  await vi.advanceTimersByTimeAsync(10);
  const answered = vi.fn();
  schedule.add('a', 'change');
  schedule.add('a', 'request').then(answered);
  await vi.advanceTimersByTimeAsync(150);
  expect(answered).not.toHaveBeenCalled();
  await vi.advanceTimersByTimeAsync(1000);
  expect(answered).toHaveBeenCalledOnce();
  expect(together).toEqual([['a'], ['a']]);
});

test('a guard is probed every five minutes, or hourly if its project is unused', async () => {
  const { times } = createSchedule([...guards('active', 1), ...guards('unused', 1)]);
  await vi.advanceTimersByTimeAsync(HOUR + 3 * MINUTE);
  expect([times('active'), times('unused')]).toEqual([12, 1]);
});

test('with many guards the intervals stretch to 5% of a core, and active projects come round most', async () => {
  const { started, times } = createSchedule([...guards('active', 500), ...guards('unused', 500)]);
  await vi.advanceTimersByTimeAsync(DAY / 2);
  const share = (started.length * 100) / (DAY / 2);
  expect(share).toBeLessThan(0.05);
  expect(share).toBeGreaterThan(0.05 / 2);
  // Each has its turn long before its proof lapses.
  expect(new Set(started).size).toBe(1000);
  expect(times('active')).toBeGreaterThan(5 * times('unused'));
});
