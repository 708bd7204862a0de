import { expect, test } from 'vitest';
import { DAY, HOUR, MINUTE, SECOND } from '../../shared/time.ts';
import { createTimeline } from '../incidents/timeline.ts';

function announced() {
  const time = createTimeline();
  time.see({ a: 'crash' });
  time.wait(SECOND);
  return time;
}

test('an opening waits one second, and the all-clear half of one', () => {
  const time = createTimeline();
  const start = time.now();
  time.see({ a: 'crash' });
  time.wait(MINUTE);
  time.see({});
  time.wait(MINUTE);
  expect(time.heard.slack.map(({ type, at }) => [type, at - start])).toEqual([
    ['opened', 1000],
    ['resolved', MINUTE + 500],
  ]);
});

test('blinks are recorded and never announced, however many, and however slow the probes after them', () => {
  const time = createTimeline();
  for (const probeMs of [0, 0, 0, 5 * SECOND, 5 * SECOND, 5 * SECOND, 0]) {
    time.see({ a: 'moved' });
    time.wait(200);
    time.see({ a: 'probing' });
    time.wait(probeMs);
    time.see({});
    time.wait(600);
  }
  time.wait(MINUTE);
  expect(time.all().length).toBeGreaterThan(3);
  expect(time.heard).toEqual({ webhook: [], slack: [] });
  time.see({ a: 'moved' });
  time.wait(SECOND);
  expect(time.types('slack')).toEqual(['opened']);
});

test('a blink of recovery is no all-clear', () => {
  const time = announced();
  time.see({});
  time.wait(100);
  time.see({ a: 'crash' });
  time.wait(MINUTE);
  expect(time.types('webhook')).toEqual(['opened']);
  expect(time.all()).toHaveLength(1);
});

test.each([
  ['recovers', {}, 'resolved'],
  ['stays broken', { a: 'crash' }, 'opened'],
])('a flapping guard gives one notice, then nothing until it %s', (_, end, lastWord) => {
  const time = createTimeline();
  for (let flip = 0; flip < 60; flip++) {
    time.see(flip % 2 ? {} : { a: 'crash' });
    time.wait(MINUTE);
  }
  const untilTheNotice = ['opened', 'resolved', 'opened', 'resolved', 'opened'];
  expect(time.types('slack')).toEqual(untilTheNotice);
  expect(time.all()).toHaveLength(30);
  time.see(end);
  time.wait(10 * MINUTE);
  expect(time.types('slack')).toEqual([...untilTheNotice, lastWord]);
  expect(time.types('webhook').length).toBeGreaterThanOrEqual(60);
});

test('people hear of growth after five minutes and are reminded daily; a webhook is not', () => {
  const time = announced();
  time.see({ a: 'crash', b: 'crash' });
  time.wait(4 * MINUTE);
  expect(time.types('slack')).toEqual(['opened']);
  time.wait(1.5 * DAY);
  expect(time.types('slack')).toEqual(['opened', 'grew', 'reminder']);
  expect(time.types('webhook')).toEqual(['opened']);
});

test('acknowledging ends reminders, but not the all-clear', () => {
  const time = announced();
  time.amend(time.open()[0].id, { acknowledgedAt: time.now() });
  time.wait(3 * DAY);
  time.see({});
  time.wait(SECOND);
  expect(time.types('slack')).toEqual(['opened', 'resolved']);
});

test('a snooze is quiet until its end, and then reminds once', () => {
  const time = announced();
  time.amend(time.open()[0].id, { snoozedUntil: time.now() + 2 * DAY });
  time.wait(2 * DAY - MINUTE);
  expect(time.types('slack')).toEqual(['opened']);
  time.wait(HOUR);
  expect(time.types('slack')).toEqual(['opened', 'reminder']);
});

test('what a start finds is gathered for people, while a fresh break goes out at once', () => {
  const time = createTimeline(1_000_000 + MINUTE);
  time.see({ a: 'found-at-start', b: 'crash' });
  time.wait(2 * SECOND);
  expect(time.heard.slack).toHaveLength(1);
  expect(time.heard.webhook).toHaveLength(2);
  time.wait(MINUTE);
  expect(time.heard.slack).toHaveLength(2);
});
