import { readFileSync, renameSync, rmSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { observe } from '../conformance/real-claude.ts';
import { createWorld, type FileSpec } from '../support/world.ts';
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

describe.concurrent('with no sandbox', () => {
  function unsandboxed(files: Record<string, FileSpec>) {
    const world = createWorld({ ...files, 'bare/bash': { link: '/bin/bash' } });
    const run = async (...args: string[]) =>
      (
        await world.run([...args, '--json', '--env', `PATH=${world.env.PATH}`], { env: { PATH: world.path('bare') } })
      ).json();
    return { world, run };
  }
  const notExecutable = (text: string) => ({ ...working(), [SCRIPT]: script(text, false) });
  const REFUSES_ALL = GUARD_TEXT.replace('==', '!=');

  test('a guard is not switched on unless that is asked for, and never set to block', async () => {
    const { run } = unsandboxed(notExecutable(GUARD_TEXT));
    expect(await run('fix', '--yes')).toMatchObject({
      applied: false,
      withheld: [
        {
          reason: expect.stringMatching(/could not be tried.*bubblewrap.*--untried/),
          files: [{ remarks: [expect.stringContaining('755')] }],
        },
        { reason: expect.stringMatching(/cannot be tried.*bubblewrap/), files: [] },
      ],
    });
    expect((await run('fix', '--untried')).repairs).toMatchObject([
      { kind: 'execute-bit', notes: [expect.stringMatching(/only read, not run/)] },
    ]);
  });

  test('a script that does not parse is left alone even then', async () => {
    const { run } = unsandboxed(notExecutable(GUARD_TEXT.replace('fi\n', '')));
    expect((await run('fix', '--untried')).repairs).toEqual([]);
  });

  test('a lock-out is still mended', async () => {
    const { run } = unsandboxed(BREAKAGES['moved folder'].files);
    expect((await run('fix')).repairs).toMatchObject([{ kind: 'moved-folder' }]);
  });

  test('an allowed guard is tried, so one that would refuse everything stays off', async () => {
    const { run } = unsandboxed(notExecutable(REFUSES_ALL));
    await run('allow');
    expect(await run('fix')).toMatchObject({
      repairs: [],
      withheld: [{ reason: expect.stringMatching(/refuse.*harmless/) }, {}],
    });
  });

  test('an allowed guard is followed to its new folder, and shown nothing that would do harm if it ran', async () => {
    const logging = GUARD_TEXT.replace('if [[', 'echo "$call" >> $ROOT/shown\nif [[');
    const { world, run } = unsandboxed({ ...working(), [SCRIPT]: script(logging) });
    await run('allow');
    renameSync(world.path('project/.claude/hooks'), world.path('project/tools'));
    expect((await run('fix')).repairs).toMatchObject([{ kind: 'moved-folder' }, { kind: 'block-on-failure' }]);
    expect(readFileSync(world.path('shown'), 'utf8').match(/git push origin feature[^"]*/g)).toEqual([
      'git push origin feature --help',
    ]);
  });
});
