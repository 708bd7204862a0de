import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { applyPlan, undoRun } from '../../server/repair/apply.ts';
import pluginCase from '../conformance/cases/load/plugin-guard-inline-in-manifest.json';
import { settingsWith } from '../support/guards.ts';
import { createWorld, type FileSpec } from '../support/world.ts';
import { GUARD_TEXT, hook, SCRIPT, SETTINGS, script, withTrailingComma, working } from './breakages.ts';
import { mechanic, snapshot } from './support.ts';

const USER_SETTINGS = 'home/.claude/settings.json';
const endingWith = (lastLine: string) => script(GUARD_TEXT.replace(/exit 0\n$/, `${lastLine}\n`));
const planFor = (files: Record<string, FileSpec>, version?: string | null) =>
  mechanic(createWorld(files, version)).plan();

describe.concurrent('withholds', () => {
  const cases: [string, Record<string, FileSpec>, RegExp, string?][] = [
    ['block where the allow path exits 1', { ...working(), [SCRIPT]: endingWith('exit 1') }, /would lock you out/],
    [
      'block where only some harmless calls exit 1',
      { ...working(), [SCRIPT]: endingWith('[[ $call != *"git commit"* ]]') },
      /refuse some harmless calls.*git commit/,
    ],
    ['block where every call is denied', { ...working(), [SCRIPT]: endingWith('exit 2') }, /refuses the harmless/],
    ['block on a version that ignores it', working(), /2\.1\.287 ignores it/, '2.1.287'],
    [
      "block in user settings on one project's script",
      { [USER_SETTINGS]: settingsWith([hook()]), [SCRIPT]: script() },
      /in an empty project/,
    ],
    [
      'a comma whose removal would switch on a lock-out',
      { [SETTINGS]: withTrailingComma([hook({ onFailure: 'block' })]), [SCRIPT]: endingWith('exit 1') },
      /would refuse harmless calls/,
    ],
    [
      'a choice between two folders',
      { [SETTINGS]: settingsWith([hook()]), 'project/a/guard.sh': script(), 'project/b/guard.sh': script() },
      /nothing tells which/,
    ],
    [
      'an edit to managed settings',
      { 'managed/managed-settings.json': settingsWith([hook()]), [SCRIPT]: script() },
      /Send this change to your administrator/,
    ],
    ['an edit to a plugin', pluginCase.files as Record<string, FileSpec>, /Send this change to the plugin's author/],
  ];
  test.each(cases)('%s', async (_, files, reason, version) => {
    const { changes, withheld } = await planFor(files, version);
    expect(changes).toEqual([]);
    expect(withheld[0].reason).toMatch(reason);
  });
});

describe.concurrent('leaves alone', () => {
  const missing = { [USER_SETTINGS]: settingsWith([hook({ command: '~/.claude/hooks/guard.sh' })]) };
  const cases: [string, Record<string, FileSpec>][] = [
    ['a helper', { [SETTINGS]: settingsWith([{ type: 'command', command: 'cat >/dev/null' }]) }],
    ['an explicit "continue"', working({ onFailure: 'continue' })],
    ['an event that ignores onFailure', { ...working(), [SETTINGS]: settingsWith([hook()], '', 'Stop') }],
    ['a namesake among test fixtures', { [SETTINGS]: settingsWith([hook()]), 'project/test/guard.sh': script() }],
    ['user settings whose script only a project has', { ...missing, [SCRIPT]: script() }],
  ];
  test.each(cases)('%s', async (_, files) => expect((await planFor(files)).changes).toEqual([]));
});

test.concurrent('a namesake that has lost a known canary is not taken for the moved script', async () => {
  const world = createWorld(working({ onFailure: 'block' }));
  const { plan } = mechanic(world);
  await plan();
  execFileSync('rm', ['-r', world.path('project/.claude/hooks')]);
  world.write('project/other/guard.sh', script('#!/bin/sh\nexit 0\n'));
  const { changes, withheld } = await plan();
  expect(changes).toEqual([]);
  expect(withheld[0].reason).toMatch(/would not answer `git push --force/);
});

test.concurrent('a sensible timeout is kept, and a guard that runs tests gets a long one', async () => {
  const timeoutFor = async (files: Record<string, FileSpec>) =>
    JSON.parse((await planFor(files)).changes[0].after.bytes.toString()).hooks.PreToolUse[0].hooks[0].timeout;
  expect(await timeoutFor(working({ timeout: 45 }))).toBe(45);
  const testsFirst = endingWith('if [[ $call == *release* ]]; then pytest || exit 2; fi');
  expect(await timeoutFor({ ...working(), [SCRIPT]: testsFirst })).toBe(600);
});

test.concurrent("says when git's index lacks the execute bit too", async () => {
  const world = createWorld({ ...working({ onFailure: 'block' }), [SCRIPT]: script(GUARD_TEXT, false) });
  execFileSync('sh', ['-c', 'git init -q && git add .'], { cwd: world.project, env: world.env });
  const { repairs } = await mechanic(world).plan();
  expect(repairs[0].notes.join()).toContain('git update-index --chmod=+x guard.sh');
});

test.concurrent('nothing is written or undone once a file, or a script that was tried, has changed', async () => {
  const world = createWorld(working());
  const { db, plan } = mechanic(world);
  const planned = await plan();
  const settings = readFileSync(world.path(SETTINGS));

  world.write(SETTINGS, `${settings}\n`);
  const edited = snapshot(world);
  expect(() => applyPlan(db, planned)).toThrow(/settings.json has changed since/);
  expect(snapshot(world)).toEqual(edited);

  world.write(SETTINGS, settings);
  world.write(SCRIPT, endingWith('exit 1'));
  expect(() => applyPlan(db, planned)).toThrow(/guard.sh has changed since/);

  world.write(SCRIPT, script());
  const run = applyPlan(db, planned);
  world.write(SETTINGS, '{}');
  const repaired = snapshot(world);
  expect(() => undoRun(db, run)).toThrow(/settings.json has changed since/);
  expect(snapshot(world)).toEqual(repaired);
});
