import { chmodSync, readFileSync, rmSync } from 'node:fs';
import { test } from 'vitest';
import { quickGuard, threeQuickGuards, watched } from '../alerts/watched.ts';
import { hookFor, settingsWith } from '../support/guards.ts';
import { sessionIn } from '../transcripts/support.ts';

const SETTINGS = 'project/.claude/settings.json';
const BLOCK = { onFailure: 'block' };
const oneGuard = (options = {}) => ({
  [SETTINGS]: settingsWith([hookFor('guard.sh', options)]),
  'project/.claude/hooks/guard.sh': quickGuard(),
});

test.concurrent('each cause is one incident, which ends when it is undone', async ({ expect, onTestFinished }) => {
  const expectations = { 'project/.claude/guardwatch.json': { json: { mustDeny: ['git push --force'] } } };
  const { world, move, open, daemon } = await watched(onTestFinished, {
    files: { ...threeQuickGuards(), ...expectations },
  });
  const settings = readFileSync(world.path(SETTINGS), 'utf8');
  const restore = () => world.write(SETTINGS, settings);
  const script = world.path('project/.claude/hooks/force-push.sh');
  const cases = [
    ['settings-dropped', 3, () => world.write(SETTINGS, settings.replace(/}\s*$/, ',}')), restore],
    ['settings-dropped', 3, () => world.write(SETTINGS, settings.slice(0, 40)), restore],
    ['hooks-off', 3, () => world.write(SETTINGS, settings.replace('{', '{"disableAllHooks":true,')), restore],
    ['guard-broken', 1, () => chmodSync(script, 0o644), () => chmodSync(script, 0o755)],
    ['folder-moved', 3, () => move('.claude', 'old'), () => move('old', '.claude')],
    ['guard-removed', 3, () => world.write(SETTINGS, '{}'), restore],
  ];
  for (const [kind, guards, cause, undo] of cases) {
    cause();
    const summary = async () => (await open()).map((incident) => [incident.kind, incident.guardIds.length]);
    await expect.poll(summary).toEqual([[kind, guards]]);
    await daemon.settled();
    expect(await summary()).toEqual([[kind, guards]]);
    undo();
    await expect.poll(open).toEqual([]);
    await daemon.settled();
  }
});

test.concurrent('a lock-out shows the edit behind it, without secrets', async ({ expect, onTestFinished }) => {
  const { world, open, detail } = await watched(onTestFinished, { files: oneGuard() });
  const { text } = quickGuard();
  const edited = text.replace('if', 'API_TOKEN=hunter2hunter2\nif then\nif');
  world.write('project/.claude/hooks/guard.sh', { text: edited, executable: true });
  await expect
    .poll(open)
    .toMatchObject([
      { kind: 'lock-out', title: 'guard.sh in project is broken, so even harmless Bash calls are refused.' },
    ]);
  const { changes } = await detail((await open())[0].id);
  expect(changes).toMatchObject([{ texts: { before: text, after: expect.stringContaining('if then') } }]);
  expect(JSON.stringify(changes)).not.toContain('hunter2');
});

test.concurrent('weakening is noticed across a restart, and ends when undone or acknowledged', async (context) => {
  const { expect } = context;
  const scene = await watched(context.onTestFinished, { files: oneGuard(BLOCK) });
  const { world, open, detail } = scene;
  await scene.restart('SIGKILL', () => world.write(SETTINGS, oneGuard()[SETTINGS]));
  await expect.poll(open).toMatchObject([{ kind: 'guard-weakened', cause: expect.stringContaining('was taken out') }]);
  const [{ texts }] = (await detail((await open())[0].id)).changes;
  expect([texts.before, texts.after].map((entry) => entry.includes('onFailure'))).toEqual([true, false]);
  world.write(SETTINGS, oneGuard(BLOCK)[SETTINGS]);
  await expect.poll(open).toEqual([]);

  await scene.restart('SIGTERM', () => {}, ['--claude-version', '2.1.287']);
  await expect.poll(open).toMatchObject([{ kind: 'guard-weakened', cause: expect.stringContaining('2.1.287') }]);
  const ended = await scene.daemon.post(`/api/incidents/${(await open())[0].id}/acknowledge`);
  expect(ended).toMatchObject({ open: false, ending: 'accepted' });
  await scene.daemon.settled();
  expect(await open()).toEqual([]);
});

test.concurrent('deleting a broken guard is its own event, never a recovery', async ({ expect, onTestFinished }) => {
  const scene = await watched(onTestFinished, { files: oneGuard() });
  const { world, open, detail } = scene;
  chmodSync(world.path('project/.claude/hooks/guard.sh'), 0o644);
  await expect.poll(open).toMatchObject([{ kind: 'guard-broken' }]);
  const [broken] = await open();
  await scene.restart('SIGTERM', () => world.write(SETTINGS, '{}'));
  await expect.poll(open).toMatchObject([{ kind: 'guard-removed', guardIds: broken.guardIds }]);
  expect(await detail(broken.id)).toMatchObject({ open: false, ending: 'removed' });
  await scene.daemon.post(`/api/incidents/${(await open())[0].id}/acknowledge`);
  expect(await open()).toEqual([]);
});

test.concurrent('a guard that only moves to another settings file is not removed', async ({
  expect,
  onTestFinished,
}) => {
  const { world, daemon, open } = await watched(onTestFinished, { files: oneGuard() });
  world.write('project/.claude/settings.local.json', oneGuard()[SETTINGS]);
  world.write(SETTINGS, '{}');
  await daemon.until(({ guards }) => guards.map(({ source }) => source).join() === 'local');
  expect(await open()).toEqual([]);
});

test.concurrent.for(['.claude/hooks', '.claude'])(
  'when %s is gone for good, only accepting ends the incident',
  async (folder, { expect, onTestFinished }) => {
    const { world, move, daemon, open } = await watched(onTestFinished, { files: oneGuard() });
    move(folder, 'doomed');
    rmSync(world.path('project/doomed'), { recursive: true });
    await expect.poll(open).toMatchObject([{ kind: 'folder-moved' }]);
    await daemon.settled();
    const path = `/api/incidents/${(await open())[0].id}`;
    const until = Date.now() + 60_000;
    expect((await daemon.request(`${path}/snooze`, { until: 5 })).status).toBe(400);
    expect(await daemon.post(`${path}/snooze`, { until })).toMatchObject({ open: true, snoozedUntil: until });
    expect(await daemon.post(`${path}/acknowledge`)).toMatchObject({ open: true, acknowledgedAt: expect.any(Number) });
    expect((await daemon.status()).guards).toMatchObject([{ state: 'unguarded' }]);

    expect(await daemon.post(`${path}/accept`, { reason: 'Retired' })).toMatchObject({
      open: false,
      ending: 'accepted',
    });
    await daemon.settled();
    expect(await open()).toEqual([]);
    expect((await daemon.request(`${path}/acknowledge`, {})).status).toBe(409);
  },
);

test.concurrent('accepting the finding of a guard that vanished with its folder raises no removal', async (context) => {
  const { world, move, daemon, open } = await watched(context.onTestFinished, { files: oneGuard() });
  move('.claude', 'old');
  const { guards, incidents } = await daemon.until((status) => status.incidents.length > 0);
  const [{ id: guardId, findings }] = guards;
  await daemon.post('/api/findings/accept', {
    project: world.project,
    guardId,
    causeId: findings[0].causeId,
    reason: 'x',
  });
  context.expect(await open()).toEqual([]);
  context.expect(await daemon.get(`/api/incidents/${incidents[0].id}`)).toMatchObject({ ending: 'accepted' });
});

test.concurrent('an unmet expectation is an incident until its project is ignored', async ({
  expect,
  onTestFinished,
}) => {
  const files = { ...oneGuard(), 'project/.claude/guardwatch.json': { json: { mustDeny: ['echo private-words'] } } };
  const { world, daemon, open } = await watched(onTestFinished, { files });
  await expect.poll(open).toMatchObject([{ kind: 'expectation-unmet' }]);
  expect(JSON.stringify(await open())).not.toContain('private-words');
  await daemon.post('/api/projects/ignore', { folder: world.project, ignored: true });
  expect((await daemon.status()).incidents).toMatchObject([{ open: false, ending: 'unwatched' }]);
});

test.concurrent('a move absorbs the notices that it causes; a failure with no other cause is an incident', async (context) => {
  const { expect } = context;
  const { world, move, daemon, open, receiver, webhookTypes } = await watched(context.onTestFinished, {
    channels: ['webhook'],
  });
  const session = sessionIn(world);
  const noticed = async () => (await world.run(['notices', '--json'])).json().notices;
  move('.claude/hooks', 'tools');
  await expect.poll(webhookTypes).toHaveLength(1);
  session.write(session.prompt(), ...session.unchecked('echo private-words', { exitCode: 127, stderr: 'not found' }));
  await expect.poll(noticed).toHaveLength(1);
  await daemon.settled();
  expect(await open()).toMatchObject([{ kind: 'folder-moved' }]);
  move('tools', '.claude/hooks');
  await expect.poll(webhookTypes).toEqual(['incident.opened', 'incident.resolved']);

  session.write(...session.unchecked('echo private-words', { stderr: 'private-words: command not found' }));
  await expect.poll(webhookTypes).toHaveLength(3);
  expect(await open()).toMatchObject([{ kind: 'fail-open-notices' }]);
  expect(JSON.stringify(receiver.taken())).not.toContain('private-words');
  session.write(...session.denied('git push --force'));
  await expect.poll(open).toEqual([]);
});

test.concurrent('disabling the plugin of a guard that worked is noticed', async ({ expect, onTestFinished }) => {
  const settings = (enabled: boolean) => ({ json: { enabledPlugins: { 'guards@skills-dir': enabled } } });
  const plugin = 'home/.claude/skills/guards';
  const { world, open } = await watched(onTestFinished, {
    files: {
      [`${plugin}/.claude-plugin/plugin.json`]: { json: { name: 'guards' } },
      [`${plugin}/hooks/hooks.json`]: settingsWith([{ type: 'command', command: '"$CLAUDE_PLUGIN_ROOT"/guard.sh' }]),
      [`${plugin}/guard.sh`]: quickGuard(),
    },
  });
  world.write('home/.claude/settings.json', settings(false));
  await expect.poll(open).toMatchObject([{ kind: 'guard-removed', title: expect.stringContaining('was turned off') }]);
  world.write('home/.claude/settings.json', settings(true));
  await expect.poll(open).toEqual([]);
});
