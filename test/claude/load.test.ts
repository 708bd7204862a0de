import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { decodeText } from '../../server/claude/document.ts';
import { guardSettings, load, PROJECT_FILE, USER_FILE } from './support.ts';

const GUARD = { json: guardSettings() };
const TEXT = JSON.stringify(guardSettings(), null, 2);
const PLUGIN = 'home/.claude/skills/guard';
const MANIFEST = { [`${PLUGIN}/.claude-plugin/plugin.json`]: { json: { name: 'guard' } } };

describe('a guard that does not load is listed with its cause', () => {
  test.for([
    ['a trailing comma', TEXT.replace('"guard.sh"', '"guard.sh",'), 'file-syntax', 9, 'comma before a closing'],
    ['a comment', TEXT.replace('{\n', '{\n// ours\n'), 'file-syntax', 2, 'has a comment'],
    ['half a file', TEXT.slice(0, -12), 'file-syntax', 12, 'bracket still open'],
    [
      'a conflict',
      TEXT.replace('{\n', '{\n<<<<<<< a\n"a": 1,\n=======\n"b": {\n>>>>>>> b\n'),
      'file-syntax',
      2,
      'conflict',
    ],
    ['UTF-16 BE', Buffer.from(`\ufeff${TEXT}`, 'utf16le').swap16(), 'file-unreadable', null, 'big-endian'],
    ['UTF-16 with no mark', Buffer.from(TEXT, 'utf16le'), 'file-unreadable', null, 'no byte order mark'],
    ['a huge file', TEXT + ' '.repeat(2 ** 21), 'file-unreadable', null, '2 MiB'],
    ['a bad setting', TEXT.replace('{\n', '{\n"model": 4,\n'), 'file-invalid', 2, 'model is 4, but must be text'],
    ['a bad timeout', { json: guardSettings('guard.sh', { timeout: 0 }) }, 'file-invalid', 10, 'a number above 0'],
    ['a misspelt event', TEXT.replace('PreToolUse', 'pre_tool_use'), 'unknown-event', 3, '"pre_tool_use"'],
    ['a second hooks key', TEXT.replace(/\n}$/, ',\n"hooks": {}\n}'), 'duplicate-key', 15, 'written twice'],
    ['no hooks key', { json: guardSettings().hooks }, 'file-invalid', 2, 'looks like a guard'],
    ['a switch', { json: { disableAllHooks: true, ...guardSettings() } }, 'switched-off', 2, 'disableAllHooks'],
  ] as const)('%s', ([, content, code, line, cause]) => {
    const { world, setup } = load({ [PROJECT_FILE]: content });
    const notLoaded = { code, place: { file: world.path(PROJECT_FILE), line }, cause: expect.stringContaining(cause) };
    expect(setup.hooks).toMatchObject([
      { event: 'PreToolUse', command: 'guard.sh', line: expect.any(Number), notLoaded },
    ]);
    expect(setup.problems).toContain(setup.hooks[0].notLoaded);
  });

  test.for([
    'project/.claude/hooks.json',
    'project/.claude/hooks/hooks.json',
    'project/.claude/settings.jsonc',
    'home/.claude.json',
    'home/.claude/settings.local.json',
    'home/.config/claude/settings.json',
    'managed/settings.json',
  ])('in %s', (file) => {
    expect(load({ [file]: GUARD }).setup.hooks).toMatchObject([{ notLoaded: { code: 'never-read' } }]);
  });

  test('in a plugin that is off, or whose marketplace is gone', () => {
    const cached = { 'home/.claude/plugins/cache/team/guard/1.0.0/hooks/hooks.json': GUARD };
    const codes = [false, true].map((on) => {
      const { setup } = load({ ...cached, [USER_FILE]: { json: { enabledPlugins: { 'guard@team': on } } } });
      return setup.hooks.map((hook) => hook.notLoaded?.code);
    });
    expect(codes).toEqual([['plugin-disabled'], ['plugin-broken']]);
    expect(load(cached).setup.hooks).toEqual([]);
  });
});

describe('folders above the start', () => {
  const above = (files: object, start: string) =>
    load({ ...files }, start).setup.hooks.map((hook) => [hook.command, hook.notLoaded?.code]);
  const at = (folder: string) => ({ [`${folder}/.claude/settings.json`]: { json: guardSettings(folder) } });

  test('count up to the root of the repository', () => {
    expect(above({ ...at('a'), ...at('a/b'), 'a/b/.git/HEAD': '' }, 'a/b/c/d')).toEqual([
      ['a/b', 'started-in-subfolder'],
    ]);
  });

  test('count up to the nearest with hooks, outside a repository', () => {
    expect(above({ ...at('a'), ...at('a/b') }, 'a/b/c')).toEqual([['a/b', 'started-in-subfolder']]);
  });

  test.for(['home', 'home/code'])('never repeat the user settings in %s', (start) => {
    expect(above(at('home'), start)).toEqual([['home', undefined]]);
  });
});

test('settings that never reached a worktree are listed', () => {
  const worktree = {
    'project/.git/worktrees/f/commondir': '../..',
    'project/.git/worktrees/f/gitdir': '$ROOT/f/.git',
    'f/.git': 'gitdir: $ROOT/project/.git/worktrees/f',
    [PROJECT_FILE]: GUARD,
  };
  expect(load(worktree, 'f').setup.hooks).toMatchObject([
    { notLoaded: { cause: expect.stringContaining('worktree') } },
  ]);
  expect(load({ ...worktree, 'f/.claude/settings.json': '{}' }, 'f').setup.hooks).toEqual([]);
});

test('a spare copy of a loaded hook is not listed', () => {
  expect(load({ [PROJECT_FILE]: GUARD, 'project/.claude/hooks.json': GUARD }).setup.hooks).toHaveLength(1);
});

test('skill hooks are dormant, with their line', () => {
  const skill =
    '---\nname: ship\nhooks:\n  PreToolUse:\n    - hooks:\n        - type: command\n          command: a\n---\n';
  const { setup } = load({ 'project/.claude/skills/ship/SKILL.md': skill });
  expect(setup.hooks).toMatchObject([
    { dormant: true, line: 6, notLoaded: null, source: { kind: 'skill', name: 'ship' } },
  ]);
});

test('only a mod that handles calls is listed', () => {
  const mod = (code: string) =>
    load({
      ...MANIFEST,
      [`${PLUGIN}/hooks/hooks.json`]: { json: { modules: ['./a.js'] } },
      [`${PLUGIN}/hooks/a.js`]: code,
    });
  expect(mod("on('tool.call', deny)").setup.hooks).toMatchObject([{ type: 'mod', event: 'PreToolUse' }]);
  expect(mod("on('ui.render', draw)").setup.hooks).toEqual([]);
});

test('edits, overrides and missing files are all followed', () => {
  const { world, setup, again } = load({});
  const file = world.path(PROJECT_FILE);
  expect(setup.consulted).toContain(file);
  for (const command of ['one', 'two']) {
    world.write(PROJECT_FILE, { json: guardSettings(command) });
    expect(again().hooks[0].command).toBe(command);
  }
  expect(again(new Map([[file, Buffer.from(TEXT)]])).hooks[0].command).toBe('guard.sh');
  expect(again(new Map([[file, null]])).hooks).toEqual([]);
});

test('a FIFO or absurd nesting costs only that file', () => {
  const { world, again } = load({ [USER_FILE]: GUARD, [PROJECT_FILE]: '['.repeat(200_000) });
  execFileSync('mkfifo', [world.path('project/.claude/settings.local.json')]);
  const { hooks, problems } = again();
  expect(hooks).toMatchObject([{ notLoaded: null }]);
  expect(problems.map(({ code }) => code)).toEqual(['file-syntax', 'file-unreadable']);
});

test('no content of any file makes loading throw, or leaves a lost hook without its problem', () => {
  const keys = `hooks PreToolUse Stop matcher type command args env enabledPlugins guard@team name modules toString
    dependencies permissions deny strictKnownMarketplaces source plugins agent`.split(/\s+/);
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 6 },
      fc.constantFrom(null, true, 0, '', 'command', './a.json'),
      fc.array(tie('value'), { maxLength: 2 }),
      { arbitrary: fc.dictionary(fc.constantFrom(...keys), tie('value'), { maxKeys: 3 }), weight: 3 },
    ),
  }));
  const { world, again } = load({ ...MANIFEST, [`${PLUGIN}/hooks/hooks.json`]: GUARD });
  const files = [PROJECT_FILE, 'managed/managed-settings.json', `${PLUGIN}/hooks/hooks.json`, ...Object.keys(MANIFEST)];
  const property = fc.property(fc.constantFrom(...files), value, fc.nat(3), (file, content, cut) => {
    const text = JSON.stringify(content);
    const { hooks, problems } = again(new Map([[world.path(file), Buffer.from(cut ? text : text.slice(0, -2))]]));
    return hooks.every(({ notLoaded }) => !notLoaded || problems.includes(notLoaded));
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test('text comes back the same from every encoding', () => {
  const little = Buffer.from('\ufeff{"é":1}', 'utf16le');
  const decoded = [Buffer.from('\ufeff{"é":1}'), little, Buffer.from(little).swap16()].map(decodeText);
  expect(decoded).toEqual(
    ['utf-8-bom', 'utf-16le-bom', 'utf-16be-bom'].map((encoding) => ({ text: '{"é":1}', encoding })),
  );
});
