import { randomUUID } from 'node:crypto';
import { utimesSync } from 'node:fs';
import { describe, test } from 'vitest';
import type { Status } from '../../shared/status.ts';
import { DAY } from '../../shared/time.ts';
import { guardScript, settingsWith } from '../support/guards.ts';
import { createWorld, type World } from '../support/world.ts';
import { guardedProject, openIncidents, runDaemon, transcriptIn } from './support.ts';

const namesIn = ({ projects }: Status) => projects.map(({ name }) => name).sort();
const trusting = (...names: string[]) => ({
  json: { projects: Object.fromEntries(names.map((name) => [`$ROOT/${name}`, { hasTrustDialogAccepted: true }])) },
});

function addSession(world: World, folder: string, at: number, version?: string) {
  const { name, text } = transcriptIn(world.path(folder), randomUUID(), at, version);
  world.write(`home/.claude/${name}`, text);
  utimesSync(world.path(`home/.claude/${name}`), at / 1000, at / 1000);
}

describe.concurrent('which projects are watched', () => {
  test('trusted and used ones as they appear, and never a clone that nobody named', async (context) => {
    const { expect } = context;
    const world = createWorld({
      ...Object.assign({}, ...['trusted', 'later', 'used', 'project/clone'].map((name) => guardedProject(name))),
      'home/.claude.json': { json: { projects: { '$ROOT/project/clone': { hasTrustDialogAccepted: false } } } },
    });
    const daemon = await runDaemon(context, world);
    expect(await daemon.status()).toMatchObject({ guards: [], projects: [{ name: 'project' }], loading: false });
    world.write('home/.claude.json', trusting('trusted'));
    await daemon.until((status) => namesIn(status).includes('trusted'));
    addSession(world, 'used', Date.now());
    world.write('home/.claude.json', trusting('trusted', 'later'));
    await expect.poll(async () => namesIn(await daemon.status())).toEqual(['later', 'project', 'trusted', 'used']);
    const tried = await daemon.request('/api/try', { project: world.path('project/clone'), call: 'ls' });
    expect(tried.status).toBe(404);
  });

  test('those in CLAUDE_CONFIG_DIR, with its guards, in the first answer', async (context) => {
    const world = createWorld({
      'config/.claude.json': trusting('trusted'),
      'config/settings.json': settingsWith([{ type: 'command', command: '$ROOT/config/guard.sh' }]),
      'config/guard.sh': guardScript(),
      'trusted/README.md': '',
    });
    const daemon = await runDaemon(context, world, [], { env: { CLAUDE_CONFIG_DIR: world.path('config') } });
    context.expect((await daemon.status()).guards).toMatchObject([
      { source: 'user', project: world.project },
      { source: 'user', project: world.path('trusted') },
    ]);
  });

  test('a named one is remembered if it has hooks, and so is ignoring it', async (context) => {
    const { expect } = context;
    const world = createWorld({
      ...guardedProject('broken', { ...guardScript(), executable: false }),
      'empty/README.md': '',
    });
    const first = await runDaemon(context, world, [
      '--project',
      world.path('broken'),
      '--project',
      world.path('empty'),
    ]);
    await first.until((status) => openIncidents(status).length === 1);
    await first.post('/api/projects/ignore', { folder: world.path('broken'), ignored: true });
    expect(openIncidents(await first.status())).toEqual([]);
    await first.stop();

    const daemon = await runDaemon(context, world);
    const projects = [{ name: 'project' }, { name: 'broken', ignored: true }];
    expect(await daemon.status()).toMatchObject({ guards: [], projects });
    await daemon.post('/api/projects/ignore', { folder: world.path('broken'), ignored: false });
    expect((await daemon.status()).guards).toMatchObject([{ state: 'unguarded' }]);
  });

  test('a start in a subfolder for a week after its last session', async (context) => {
    const { expect } = context;
    const world = createWorld({ ...guardedProject('project'), 'project/.git/HEAD': '', 'project/src/a': '' });
    addSession(world, 'project/src', Date.now() - 8 * DAY);
    const daemon = await runDaemon(context, world);
    expect(namesIn(await daemon.status())).toEqual(['project']);
    addSession(world, 'project/src', Date.now());
    const { guards } = await daemon.until((status) => namesIn(status).includes('src'));
    expect(guards.filter(({ project }) => project.endsWith('src'))).toMatchObject([{ state: 'unguarded' }]);
  });

  test('by the version that a new session shows', async (context) => {
    const world = createWorld(guardedProject('project'), null);
    const daemon = await runDaemon(context, world);
    context.expect((await daemon.status()).projects[0].claudeVersion).toBeNull();
    addSession(world, 'project', Date.now(), '2.1.287');
    await daemon.until(({ guards }) => guards[0].claudeVersion === '2.1.287');
  });
});
