import { mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { observe } from '../conformance/real-claude.ts';
import { createWorld } from '../support/world.ts';
import { BREAKAGES, GUARD_TEXT, SCRIPT, script, working } from './breakages.ts';
import { forbiddenCall, harmlessCall, snapshot } from './support.ts';

test.concurrent('fix shows a chain as one diff, applies it with --yes, and undoes the whole run', async () => {
  const world = createWorld(BREAKAGES['trailing comma and moved folder, set to block'].files);
  const original = snapshot(world);

  const shown = await world.run(['fix']);
  expect(shown.stdout).toMatch(/^-.*\.claude\/hooks\/guard\.sh[\s\S]*^\+.*tools\/hooks\/guard\.sh/m);
  expect(shown.stdout.match(/^--- /gm)).toHaveLength(1);
  expect([shown.code, snapshot(world)]).toEqual([1, original]);

  const applied = await world.run(['fix', '--yes', '--json']);
  expect(applied.json()).toMatchObject({ applied: true, guards: [{ state: 'protected' }] });
  const again = await world.run(['fix', '--yes', '--json']);
  expect([applied.code, again.code, again.json().applied]).toEqual([0, 0, false]);

  expect((await world.run(['fix', '--undo', '--json'])).json().undone.repairs).toHaveLength(2);
  expect(snapshot(world)).toEqual(original);
  expect((await world.run(['fix', '--undo'])).stdout).toContain('no repair to undo');
});

test.concurrent('after fix, Claude Code obeys the guard, and refuses ls once the script is deleted', async () => {
  const world = createWorld({ ...working(), [SCRIPT]: script(GUARD_TEXT, false) });
  const outcome = async (call: ReturnType<typeof harmlessCall>) => {
    rmSync(world.path('ran'), { force: true });
    return (await observe(world, call, '2.1.358')).observed;
  };
  await world.run(['fix', '--yes']);
  expect(await outcome(forbiddenCall(world))).toBe('stopped');
  expect(await outcome(harmlessCall(world))).toBe('ran');
  rmSync(world.path(SCRIPT));
  expect(await outcome(harmlessCall(world))).toBe('stopped');
  expect(await world.run(['fix', '--undo'])).toMatchObject({ code: 2, stderr: expect.stringMatching(/has changed/) });
});

test.concurrent("a mistake in a script's logic is shown line by line, and not edited", async () => {
  const world = createWorld({ ...working(), [SCRIPT]: script(GUARD_TEXT.replace('exit 2', 'exit 1')) }, '2.1.287');
  const original = snapshot(world);
  const { code, stdout } = await world.run(['fix', '--yes']);
  expect(stdout).toMatch(/guard\.sh:5[\s\S]*- exit 1\n\s+\+ exit 2/);
  expect([code, snapshot(world)]).toEqual([1, original]);
});

test.concurrent('with no sandbox, only what cannot lock anyone out is offered', async () => {
  async function fixUnsandboxed(text: string) {
    const world = createWorld({ ...working(), [SCRIPT]: script(text, false) });
    mkdirSync(world.path('bare'));
    symlinkSync('/bin/bash', world.path('bare/bash'));
    const args = ['fix', '--json', '--env', `PATH=${world.env.PATH}`];
    return (await world.run(args, { env: { PATH: world.path('bare') } })).json();
  }
  const sound = await fixUnsandboxed(GUARD_TEXT);
  expect(sound.repairs).toMatchObject([{ kind: 'execute-bit', notes: [expect.stringMatching(/only read, not run/)] }]);
  expect(sound.withheld).toMatchObject([{ reason: expect.stringMatching(/cannot be tried.*bubblewrap/) }]);
  expect((await fixUnsandboxed(GUARD_TEXT.replace('fi\n', ''))).repairs).toEqual([]);
});
