import { chmodSync, cpSync, mkdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { describe, type TestContext, test } from 'vitest';
import type { Status } from '../../shared/status.ts';
import { guardScript, hookFor, settingsWith, threeGuards } from '../support/guards.ts';
import { createWorld, type World } from '../support/world.ts';
import { guardedProject, openIncidents, runDaemon, statesOf } from './support.ts';

const HOOKS = 'project/.claude/hooks';
const SETTINGS = 'project/.claude/settings.json';
const oneGuard = (hook: object = hookFor('guard.sh')) => ({
  [SETTINGS]: settingsWith([hook]),
  [`${HOOKS}/guard.sh`]: guardScript(),
});

function move(world: World, from: string, to: string) {
  mkdirSync(dirname(world.path(to)), { recursive: true });
  renameSync(world.path(from), world.path(to));
}

const allAre =
  (state: string, amount = 1) =>
  (status: Status) =>
    status.guards.length === amount && status.guards.every((guard) => guard.state === state && !guard.probing);
const isCalm =
  (amount = 1) =>
  (status: Status) =>
    allAre('at-risk', amount)(status) && openIncidents(status).length === 0;

/** Waits for the move, and checks that it is the one alarm that `status --json` gives. */
async function expectMove({ expect }: TestContext, world: World, from: string, to: string | null, guards = 1) {
  const expected = { kind: 'folder-moved', from: world.path(from), to: to && world.path(to) };
  const incidents = async () => {
    const status: Status = (await world.run(['status', '--json'], { cwd: world.root })).json();
    return openIncidents(status).map((incident) => ({ ...incident, guards: incident.guardIds.length }));
  };
  await expect.poll(incidents, { interval: 300 }).toMatchObject([{ ...expected, guards }]);
}

describe.concurrent('a moved folder is one incident', () => {
  test('when the hooks folder is renamed, moved on, and moved back', async (context) => {
    const { expect } = context;
    const world = createWorld(threeGuards());
    const daemon = await runDaemon(context, world);
    const before = await daemon.until(isCalm(3));

    move(world, HOOKS, `${HOOKS}-old`);
    await expectMove(context, world, HOOKS, `${HOOKS}-old`, 3);
    const broken = await daemon.until(allAre('unguarded', 3));
    expect(broken.guards[0].findings[0].message).toContain('hooks-old');
    expect((await world.run(['status'])).code).toBe(1);
    expect((await world.run(['status', '--line'])).stdout).toContain('3 of 3 guards failing open now');

    move(world, `${HOOKS}-old`, 'elsewhere/deep/tools');
    await expectMove(context, world, HOOKS, 'elsewhere/deep/tools', 3);

    move(world, 'elsewhere/deep/tools', HOOKS);
    const after = await daemon.until(isCalm(3));
    expect(after.incidents).toHaveLength(1);
    expect(after.guards.map(({ id }) => id)).toEqual(before.guards.map(({ id }) => id));
    const { spans, markers } = await daemon.timeline(after.guards[0].id);
    expect(statesOf(spans).slice(-3)).toEqual(['at-risk', 'unguarded', 'at-risk']);
    expect(markers.map(({ kind }) => kind)).toEqual(['folder-moved']);
  });

  test('when it moved while the daemon was dead, until the settings follow it', async (context) => {
    const world = createWorld(oneGuard());
    const first = await runDaemon(context, world);
    const { id } = (await first.until(isCalm())).guards[0];
    await first.kill('SIGKILL');
    move(world, HOOKS, 'project/tools/hooks');

    const daemon = await runDaemon(context, world, [], { cwd: world.path('managed') });
    await expectMove(context, world, HOOKS, 'project/tools/hooks');
    world.write(SETTINGS, readFileSync(world.path(SETTINGS), 'utf8').replace('.claude/hooks', 'tools/hooks'));
    context.expect((await daemon.until(isCalm())).guards[0].id).toBe(id);
  });

  test('when .claude is renamed: its guards stay listed, through a restart, until that is accepted', async (context) => {
    const { expect } = context;
    const world = createWorld(oneGuard(hookFor('guard.sh', { onFailure: 'block' })));
    const first = await runDaemon(context, world);
    await first.until(allAre('protected'));
    move(world, 'project/.claude', 'project/claude-old');
    await expectMove(context, world, 'project/.claude', 'project/claude-old');
    await first.kill('SIGKILL');
    // Claude Code makes the folder again as soon as it has something to save.
    world.write('project/.claude/settings.local.json', '{}');

    const daemon = await runDaemon(context, world);
    await expectMove(context, world, 'project/.claude', 'project/claude-old');
    const [guard] = (await daemon.status()).guards;
    expect(guard).toMatchObject({ state: 'unguarded', failMode: 'open' });
    expect(await daemon.get(`/api/guards/${guard.id}`)).toMatchObject({ state: 'unguarded' });

    expect(await world.run(['accept', guard.findings[0].rule, '--reason', 'Retired.'])).toMatchObject({ code: 0 });
    expect((await daemon.until(isCalm(0))).incidents).toHaveLength(1);
  });

  test("when the user's own hooks folder moves, for every project", async (context) => {
    const world = createWorld({
      'home/.claude/settings.json': settingsWith([{ type: 'command', command: '~/.claude/hooks/guard.sh' }]),
      'home/.claude/hooks/guard.sh': guardScript(),
      'second/README.md': '',
    });
    const daemon = await runDaemon(context, world, ['--project', world.path('second')]);
    await daemon.until(isCalm(2));
    move(world, 'home/.claude/hooks', 'home/dotfiles/hooks');
    await expectMove(context, world, 'home/.claude/hooks', 'home/dotfiles/hooks', 2);
  });

  test('when the folder behind a link moves', async (context) => {
    const world = createWorld({
      [SETTINGS]: settingsWith([hookFor('guard.sh')]),
      [HOOKS]: { link: '$ROOT/home/dotfiles/hooks' },
      'home/dotfiles/hooks/guard.sh': guardScript(),
    });
    await (await runDaemon(context, world)).until(isCalm());
    move(world, 'home/dotfiles', 'home/dots');
    await expectMove(context, world, 'home/dotfiles', 'home/dots');
  });

  test('when the hooks folder is deleted, or replaced by a copy elsewhere', async (context) => {
    const world = createWorld(oneGuard());
    const daemon = await runDaemon(context, world);
    await daemon.until(isCalm());
    rmSync(world.path(HOOKS), { recursive: true });
    await expectMove(context, world, HOOKS, null);

    world.write(`${HOOKS}/guard.sh`, guardScript());
    await daemon.until(isCalm());
    cpSync(world.path(HOOKS), world.path('project/tools/guards'), { recursive: true });
    rmSync(world.path(HOOKS), { recursive: true });
    await expectMove(context, world, HOOKS, 'project/tools/guards');
    context.expect(openIncidents(await daemon.status())[0].cause).toContain('probably');
  });

  test('when a project moves whole and its absolute paths break', async (context) => {
    const world = createWorld(oneGuard({ type: 'command', command: `$ROOT/${HOOKS}/guard.sh` }));
    const daemon = await runDaemon(context, world);
    const { id } = (await daemon.until(isCalm())).guards[0];
    move(world, 'project', 'renamed');
    await expectMove(context, world, 'project', 'renamed');
    move(world, 'renamed', 'project');
    context.expect((await daemon.until(isCalm())).guards).toMatchObject([{ id, project: world.project }]);
  });
});

describe.concurrent('no standing alarm', () => {
  test('for a project that moves whole and still works, watched or not, or is deleted', async (context) => {
    const { expect } = context;
    const world = createWorld(oneGuard());
    const isAt = (folder: string) => (status: Status) =>
      isCalm()(status) && status.guards[0].project === world.path(folder);
    const first = await runDaemon(context, world);
    const { id } = (await first.until(isCalm())).guards[0];
    move(world, 'project', 'work/app');
    expect(await first.until(isAt('work/app'))).toMatchObject({ guards: [{ id }], incidents: [] });

    await first.stop();
    move(world, 'work', 'archive');
    const daemon = await runDaemon(context, world, [], { cwd: world.path('archive/app') });
    expect(await daemon.until(isAt('archive/app'))).toMatchObject({ guards: [{ id }], incidents: [] });

    rmSync(world.path('archive'), { recursive: true });
    await daemon.until((status) => isCalm(0)(status) && status.projects.length === 0);
  });

  test('for a program that is uninstalled, once it is back', async (context) => {
    const script = guardScript()
      .text.replace(/command -v jq.*\n/, '')
      .replace('jq -r', 'read-json -r');
    const program = { text: '#!/bin/sh\nexec jq "$@"\n', executable: true };
    const world = createWorld({
      ...guardedProject('project', { text: script, executable: true }),
      'home/bin/read-json': program,
    });
    const daemon = await runDaemon(context, world, ['--env', `PATH=${world.path('home/bin')}:${world.env.PATH}`]);
    await daemon.until(isCalm());
    rmSync(world.path('home/bin/read-json'));
    context.expect((await daemon.until(allAre('unguarded'))).guards[0].reason).toContain('read-json');
    world.write('home/bin/read-json', program);
    await daemon.until(isCalm());
  });

  test('for a lost execute bit or a stray comma, once they are mended', async (context) => {
    const { expect } = context;
    const world = createWorld(oneGuard());
    const daemon = await runDaemon(context, world);
    await daemon.until(isCalm());
    const seen = async () => {
      await daemon.until((status) => allAre('unguarded')(status) && openIncidents(status).length > 0);
      return openIncidents((await world.run(['status', '--json'])).json()).map(({ kind }) => kind);
    };

    chmodSync(world.path(HOOKS, 'guard.sh'), 0o644);
    expect(await seen()).toEqual(['guard-broken']);
    chmodSync(world.path(HOOKS, 'guard.sh'), 0o755);
    await daemon.until(isCalm());

    const settings = readFileSync(world.path(SETTINGS), 'utf8');
    world.write(SETTINGS, settings.replace(/\}\s*$/, ',}'));
    expect(await seen()).toEqual(['settings-dropped']);
    world.write(SETTINGS, settings);
    await daemon.until(isCalm());
  });
});
