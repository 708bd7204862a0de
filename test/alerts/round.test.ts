import { EventEmitter } from 'node:events';
import { expect, test, vi } from 'vitest';
import { startAlerts } from '../../server/alerts/part.ts';
import { listChannels } from '../../server/store/channels.ts';
import { outboxOf } from '../../server/store/outbox.ts';
import { SECOND } from '../../shared/time.ts';
import { createTimeline } from '../incidents/timeline.ts';
import { startReceiver } from '../support/receiver.ts';

test("a start's summary stays whole when it falls due in the middle of a round", async ({ onTestFinished }) => {
  const receiver = await startReceiver();
  const time = createTimeline(Infinity, receiver.url);
  time.see({ a: 'found-at-start' });
  time.wait(2 * SECOND);
  time.see({ a: 'found-at-start', b: 'found-at-start too' });
  expect(time.types('webhook')).toEqual(['opened']);

  vi.useFakeTimers({ toFake: ['Date'], now: time.now() + SECOND });
  const events = new EventEmitter();
  // The second look at the projects is slow.
  function projects() {
    vi.setSystemTime(Date.now() + 2 * SECOND);
    return [];
  }
  const alerts = startAlerts({ db: time.db, events, projects, demo: true, address: receiver.url, log: console.error });
  onTestFinished(async () => {
    await alerts.stop();
    vi.useRealTimers();
    await receiver.close();
  });
  events.emit('settled');

  const slack = listChannels(time.db).find(({ kind }) => kind === 'slack');
  await expect.poll(() => outboxOf(time.db, slack.id).map(({ state }) => state)).toEqual(['sent', 'sent']);
  expect(receiver.taken('/slack')).toMatchObject([{ text: expect.stringContaining('2 problems') }]);
});
