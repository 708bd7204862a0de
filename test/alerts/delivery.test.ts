import { chmodSync, readFileSync, renameSync } from 'node:fs';
import { test } from 'vitest';
import { hookFor, settingsWith } from '../support/guards.ts';
import { oneQuickGuard, quickGuard, threeQuickGuards, watched } from './watched.ts';

const OPENED = 'incident.opened';
const RESOLVED = 'incident.resolved';

test.concurrent('a blink sends nothing; a move sends one alert, and moving back one all-clear', async (context) => {
  const { expect } = context;
  const { world, daemon, receiver, addChannel, move, webhookTypes } = await watched(context.onTestFinished, {
    files: threeQuickGuards(),
  });
  await addChannel('webhook');
  move('.claude/hooks', '.claude/blink');
  await new Promise((resolve) => setTimeout(resolve, 100));
  move('.claude/blink', '.claude/hooks');
  await daemon.until(({ guards }) => guards.every(({ state }) => state === 'at-risk'));

  move('.claude/hooks', 'tools');
  await expect.poll(webhookTypes).toEqual([OPENED]);
  const { guards } = await daemon.status();
  const [{ data }] = receiver.taken();
  expect(data).toMatchObject({
    kind: 'folder-moved',
    open: true,
    from: world.path('project/.claude/hooks'),
    to: world.path('project/tools'),
    title: '3 guards in project are not running, so Bash calls go through unchecked.',
  });
  expect(data.guardIds.toSorted()).toEqual(guards.map(({ id }) => id).toSorted());

  move('tools', '.claude/hooks');
  await expect.poll(webhookTypes).toEqual([OPENED, RESOLVED]);
  expect(receiver.taken()[1].data).toMatchObject({ id: data.id, open: false, ending: 'recovered' });
});

test.concurrent('an alert that met a 503 is delivered once after kill -9 and a restart', async (context) => {
  const { expect } = context;
  const scene = await watched(context.onTestFinished, { channels: ['webhook'] });
  const { receiver, move, webhookTypes } = scene;
  receiver.answer = { status: 503, headers: { 'retry-after': '3600' } };
  move('.claude/hooks', 'tools');
  await expect
    .poll(async () => (await scene.daemon.get('/api/alerts')).channels[1])
    .toMatchObject({ status: 'failing', pending: 1 });

  await scene.restart('SIGKILL', () => Object.assign(receiver, { answer: { status: 200 } }));
  await expect.poll(webhookTypes).toEqual([OPENED]);
  await scene.restart('SIGTERM', () => move('tools', '.claude/hooks'));
  await expect.poll(webhookTypes).toEqual([OPENED, RESOLVED]);
  const [refused, delivered] = receiver.requests.map(({ headers }) => headers['webhook-id']);
  expect([delivered, receiver.requests.length]).toEqual([refused, 3]);
});

test.concurrent('a channel that keeps failing shows on the page, and catches up in order', async (context) => {
  const { expect } = context;
  const { world, daemon, receiver, move, webhookTypes } = await watched(context.onTestFinished, {
    channels: ['webhook'],
  });
  receiver.answer = { status: 500 };
  move('.claude/hooks', 'tools');
  const { warnings } = await daemon.until((status) => status.warnings.length > 0);
  expect(warnings[0]).toMatch(/^Alerts are not reaching Webhook .* It answered 500/);

  move('tools', '.claude/hooks');
  await daemon.until(({ incidents }) => incidents.every(({ open }) => !open));
  receiver.answer = { status: 200 };
  await expect.poll(webhookTypes).toEqual([OPENED, RESOLVED]);
  expect(receiver.taken().map(({ data }) => data.open)).toEqual([true, false]);
  await daemon.until((status) => status.warnings.length === 0);
  const shown = [JSON.stringify(await daemon.get('/api/alerts')), daemon.output(), ...warnings];
  expect([...shown, readFileSync(`${world.dataFolder}/guardwatch.log`, 'utf8')].join()).not.toContain('secret-topic');
});

test.concurrent('a first start gives people one summary, with nothing that a hook printed', async (context) => {
  const { expect } = context;
  const crash = { text: quickGuard().text.replace('if', 'set -e\nhook-said-this\nif'), executable: true };
  const files = {
    ...threeQuickGuards(),
    'project/.claude/hooks/rm-rf.sh': { ...quickGuard(), executable: false },
    'project/.claude/hooks/publish.sh': crash,
  };
  const { receiver, open, webhookTypes } = await watched(context.onTestFinished, {
    files,
    channels: ['webhook', 'slack'],
  });
  expect(await open()).toHaveLength(2);
  await expect.poll(webhookTypes).toEqual([OPENED, OPENED]);
  await expect.poll(() => receiver.taken('/slack')).toMatchObject([{ text: expect.stringContaining('2 problems') }]);
  expect(JSON.stringify(receiver.taken())).not.toContain('hook-said-this');
});

test.concurrent('a hostile folder name arrives as text on every channel', async (context) => {
  const { expect } = context;
  const notifySend = { text: '#!/bin/sh\nprintf "%s\\n" "$@" > $ROOT/shown\n', executable: true };
  const { world, receiver } = await watched(context.onTestFinished, {
    files: { ...oneQuickGuard(), 'bin/notify-send': notifySend, shown: '' },
    channels: ['webhook', 'slack', 'discord', 'ntfy'],
    env: { PATH: '$ROOT/bin:/usr/bin:/bin' },
  });
  const to = world.path('project', '<!channel> @everyone "q"\n$(x)');
  renameSync(world.path('project/.claude/hooks'), to);
  await expect.poll(() => receiver.taken()).toHaveLength(4);
  const asEntities = '&lt;!channel&gt; @everyone "q" $(x)';
  expect(receiver.taken('/webhook')[0].data.to).toBe(to);
  expect(receiver.taken('/slack')[0].blocks[1].text.text).toContain(asEntities);
  expect(receiver.taken('/discord')[0].content).toContain(String.raw`\<!channel\> @everyone "q" $(x)`);
  expect(receiver.taken('/ntfy')[0].message).toContain('<!channel> @everyone "q" $(x)');
  await expect.poll(() => readFileSync(world.path('shown'), 'utf8')).toContain(asEntities);
});

test.concurrent('eight hours of sleep give a gap and no incident; what broke meanwhile is one message', async (context) => {
  const { expect } = context;
  const clock = `const real = Date.now; let ahead = 0;
    Date.now = () => real() + ahead;
    process.on('SIGUSR2', () => { ahead += 8 * 3600 * 1000; });`;
  const { world, daemon, receiver } = await watched(context.onTestFinished, {
    files: {
      ...oneQuickGuard(),
      'project/.claude/settings.local.json': settingsWith([hookFor('local.sh')]),
      'project/.claude/hooks/local.sh': quickGuard(),
      'clock.cjs': clock,
    },
    channels: ['webhook', 'slack'],
    env: { NODE_OPTIONS: '--require $ROOT/clock.cjs' },
  });
  const before = Date.now();
  process.kill(daemon.pid, 'SIGUSR2');
  await daemon.until(({ at }) => at > before + 7 * 3_600_000);
  const { guards, incidents, at } = await daemon.settled();
  const { id } = guards[0];
  const { spans } = (await daemon.get(`/api/timelines?ids=${id}&from=${before - 60_000}&to=${at}`))[id];
  expect(spans.filter(({ from, to }) => to - from > 3_600_000)).toEqual([]);
  expect([incidents, receiver.requests]).toEqual([[], []]);

  process.kill(daemon.pid, 'SIGUSR2');
  chmodSync(world.path('project/.claude/hooks/force-push.sh'), 0o644);
  world.write('project/.claude/settings.local.json', '{}');
  await expect.poll(() => receiver.taken('/webhook')).toHaveLength(2);
  await expect.poll(() => receiver.taken('/slack')).toMatchObject([{ text: expect.stringContaining('2 problems') }]);
});
