import { existsSync, rmSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { worldWith } from '../support/assess.ts';
import { guardScript, hookFor, settingsWith } from '../support/guards.ts';
import { createWorld } from '../support/world.ts';

const SCRIPT = 'project/.claude/hooks/guard.sh';

describe.concurrent('check', () => {
  test('exits 0, 1 or 2, and gives the documented JSON', async () => {
    const world = worldWith(guardScript().text);
    const fine = await world.run(['check', '--json']);
    expect(fine.code).toBe(0);
    expect(fine.json()).toMatchObject({
      guards: [
        {
          name: 'guard.sh',
          project: world.project,
          event: 'PreToolUse',
          matcher: 'Bash',
          source: 'project',
          state: 'at-risk',
          failMode: 'open',
        },
      ],
      findings: [],
    });
    expect((await world.run(['check', '--no-probe', '--fail-on', 'warning'])).code).toBe(1);
    for (const option of ['--project=nowhere', `--project=${world.path(SCRIPT)}/x`])
      expect(await world.run(['check', option])).toMatchObject({
        code: 2,
        stderr: expect.stringContaining('no such folder'),
      });
    expect((await world.run(['check', '--no-probe', '--managed-dir=nowhere'])).stderr).toContain(
      'nowhere does not exist',
    );
  });

  test("lists a skill's guard, whose YAML is read by a library that is loaded late", async () => {
    const hooks = 'hooks:\n  PreToolUse:\n    - hooks: [{ type: command, command: exit 2 }]';
    const world = createWorld({ 'home/.claude/skills/careful/SKILL.md': `---\nname: careful\n${hooks}\n---\n` });
    expect((await world.run(['check', '--no-probe', '--json'])).json().guards).toMatchObject([{ source: 'skill' }]);
  });

  test('annotates the line for GitHub, and a name cannot start a command of its own', async () => {
    const world = createWorld({
      'project/.claude/settings.json': settingsWith([hookFor('"a,b\n::notice x\u001b[2J.sh"')]),
    });
    const { stdout, code } = await world.run(['check', '--no-probe', '--format', 'github']);
    expect(code).toBe(1);
    expect(stdout).toMatch(
      /^::error file=\.claude\/settings\.json,line=7,title=Script is missing \(script-missing\)::Bash calls go through/,
    );
    expect(stdout).not.toMatch(/^\s*::notice x/m);
    expect(stdout).not.toContain('\u001b');
  });

  test('an accepted finding stops counting until it is reopened', async () => {
    const world = worldWith(guardScript().text, {
      files: { 'project/.claude/settings.local.json': { json: { disableAllHooks: true } } },
    });
    expect((await world.run(['check'])).code).toBe(1);
    expect((await world.run(['accept', 'hooks-switched-off', '--reason', 'Off for a week'])).code).toBe(0);
    const accepted = await world.run(['check', '--json']);
    expect([accepted.code, accepted.json().guards[0].state]).toEqual([0, 'off']);
    await world.run(['accept', 'hooks-switched-off', '--undo']);
    expect((await world.run(['check'])).code).toBe(1);
  });

  test('with no sandbox nothing runs until it is allowed, and only while it stays the same', async () => {
    const world = worldWith(guardScript().text.replace('cmd=', 'touch $ROOT/ran\ncmd='), {
      hook: { onFailure: 'block' },
    });
    world.hideBubblewrap();
    const run = (...args: string[]) => world.run(args);
    const guard = async () => (await run('check', '--json')).json().guards[0];

    expect(await guard()).toMatchObject({
      state: 'unproven',
      reason: expect.stringMatching(/bubblewrap.*guardwatch allow/),
    });
    expect((await run('try', 'git push --force', '--json')).json().outcome).toBe('unknown');
    expect(existsSync(world.path('ran'))).toBe(false);

    await run('allow');
    expect(await guard()).toMatchObject({ state: 'at-risk', failMode: 'unknown' });
    rmSync(world.path('ran'));
    world.write(SCRIPT, { text: '#!/bin/sh\ntouch $ROOT/ran; exit 2\n', executable: true });
    expect((await guard()).state).toBe('unproven');
    expect(existsSync(world.path('ran'))).toBe(false);
  });
});

describe.concurrent('try', () => {
  test('says of each hook whether it was chosen and what it answered', async () => {
    const world = worldWith(guardScript().text, {
      files: { 'home/.claude/settings.json': settingsWith([{ type: 'command', command: 'exit 2' }], 'Write') },
    });
    const { code, json } = await world.run(['try', 'git push --force; touch ran', '--json']);
    expect([code, json().outcome]).toEqual([0, 'stopped']);
    expect(json().hooks.toSorted((a, b) => a.chosen - b.chosen)).toMatchObject([
      { chosen: false, explanation: expect.stringContaining('does not match Bash'), answer: null },
      { chosen: true, answer: { decision: 'deny', stderr: 'That is not allowed here.' } },
    ]);
    expect((await world.run(['try', 'touch ran'])).stdout).toMatch(/^Runs\./);
    expect(existsSync(world.path('project/ran'))).toBe(false);
    const input = '\uFEFF{"tool": "Write", "input": {"file_path": "a", "content": ""}}\r\n';
    expect((await world.run(['try', '--call', '-', '--json'], { input })).json().outcome).toBe('stopped');
  });

  test.for([
    ['{"tool": ', /not valid JSON/],
    ['{"name": "Bash"}', /must hold "tool" and "input"/],
    ['{"tool": "Bash", "input": {"cmd": "ls"}}', /"command"/],
  ] as const)('names what is wrong with %s', async ([input, message]) => {
    expect(await createWorld().run(['try', '--call', '-'], { input })).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(message),
    });
  });
});
