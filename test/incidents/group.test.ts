import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DAY, MINUTE } from '../../shared/time.ts';
import { createTimeline } from './timeline.ts';

const MOVED = { a: 'moved', b: 'moved', c: 'moved' };

test('one cause in many guards and projects is one incident, which ends with the last of them', () => {
  const time = createTimeline();
  time.see({ a: 'no-jq', b: 'no-jq' }, '/p');
  time.see({ a: 'no-jq' }, '/q');
  expect(time.open()).toMatchObject([{ guardIds: ['/p/a', '/p/b', '/q/a'], projects: ['/p', '/q'] }]);
  expect(time.open()[0].title).toBe('2 guards in 2 projects are broken, so Bash calls go through unchecked.');
  time.see({}, '/p');
  expect(time.open()).toMatchObject([{ guardIds: ['/q/a'] }]);
  time.see({}, '/q');
  expect(time.all()).toMatchObject([{ open: false, ending: 'recovered', guardIds: ['/p/a', '/p/b', '/q/a'] }]);
});

test('a new diagnosis of a guard that is still broken is the same incident', () => {
  const time = createTimeline();
  for (const cause of ['not-executable', 'crash', 'moved', 'crash']) {
    time.see({ a: cause });
    time.wait(MINUTE);
    expect(time.all()).toMatchObject([{ open: true, kind: cause === 'moved' ? 'folder-moved' : 'guard-broken' }]);
  }
  expect(time.types('webhook')).toEqual(['opened']);
});

test('an incident stays open while its guards are being probed', () => {
  const time = createTimeline();
  time.see({ a: 'crash' });
  time.see({ a: 'probing' });
  time.wait(MINUTE);
  expect(time.open()).toMatchObject([{ checking: true }]);
});

test('a move that is understood a moment late replaces the first looks at it', () => {
  const time = createTimeline();
  time.see({ a: 'a-missing', b: 'b-missing', c: 'c-missing' });
  time.wait(100);
  time.see(MOVED);
  expect(time.all()).toMatchObject([{ kind: 'folder-moved', guardIds: ['/p/a', '/p/b', '/p/c'] }]);
});

test('a move is news even where one guard was broken before, and its end does not clear that guard', () => {
  const time = createTimeline();
  time.see({ a: 'crash' });
  time.wait(MINUTE);
  time.see(MOVED);
  expect(time.open().map(({ kind }) => kind)).toEqual(['folder-moved', 'guard-broken']);
  time.wait(MINUTE);
  time.see({ a: 'crash' });
  expect(time.open()).toMatchObject([{ kind: 'guard-broken', guardIds: ['/p/a'] }]);
});

test('a later removal from the same file does not hide in an earlier one', () => {
  const time = createTimeline();
  time.see({ a: 'removed', b: 'removed' });
  time.wait(10 * MINUTE);
  time.see({ a: 'removed', b: 'removed', c: 'removed' });
  expect(time.open().map(({ guardIds }) => guardIds)).toEqual([['/p/c'], ['/p/a', '/p/b']]);
});

test('whatever happens, broken guards are in open incidents, and a webhook hears each start and end once', () => {
  const cause = fc.constantFrom(undefined, undefined, 'probing', 'x', 'y', 'moved', 'dropped');
  const step = fc.record({
    project: fc.constantFrom('/p', '/q'),
    causes: fc.record({ a: cause, b: cause, c: cause }),
    pause: fc.constantFrom(0, 100, 700, 2000, 6 * MINUTE),
  });
  const holds = (steps) => {
    const time = createTimeline();
    for (const { project, causes, pause } of steps) {
      time.see(causes, project);
      const covered = time.open().flatMap(({ guardIds }) => guardIds);
      for (const [name, cause] of Object.entries(causes))
        if (cause !== 'probing') expect(covered.includes(`${project}/${name}`)).toBe(cause !== undefined);
      time.wait(pause);
    }
    for (const project of ['/p', '/q']) time.see({}, project);
    time.wait(6 * MINUTE);
    expect(time.open()).toEqual([]);
    for (const { id } of time.heard.webhook)
      expect(time.heard.webhook.filter((news) => news.id === id).map(({ type }) => type)).toEqual([
        'opened',
        'resolved',
      ]);
    time.db.close();
  };
  fc.assert(fc.property(fc.array(step, { maxLength: 12, size: 'max' }), holds), { seed: 6, numRuns: 80 });
});

test('a daemon that is never restarted still lets old incidents go', () => {
  const time = createTimeline();
  for (const days of [100, 100, 0]) {
    time.see({ a: 'crash' });
    time.wait(MINUTE);
    time.see({});
    time.wait(days * DAY);
  }
  expect(time.all()).toHaveLength(2);
});
