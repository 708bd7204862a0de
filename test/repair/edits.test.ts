import { describe, expect, test } from 'vitest';
import { launchFor } from '../../server/claude/launch.ts';
import { planRepairs } from '../../server/repair/plan.ts';
import { settingsWith } from '../support/guards.ts';
import { createWorld, type FileSpec } from '../support/world.ts';
import { SETTINGS, script } from './breakages.ts';
import { mechanic } from './support.ts';

// These hooks are on an event that can stop nothing, so no probe runs and the exact edit is quick to see.
const EVENT = 'PostToolUse';
const SAMPLE = script('#!/bin/sh\n');

async function mended(settings: FileSpec, files: Record<string, FileSpec> = {}, file = SETTINGS) {
  const world = createWorld({ [file]: settings, ...files });
  const { changes } = await planRepairs(mechanic(world), [launchFor(world.machine, world.project)]);
  const text = changes.find(({ path }) => path === world.path(file))?.after.bytes.toString();
  return text && JSON.parse(text.replaceAll(world.root, '$ROOT'));
}

async function mendedCommand(command: string, scriptAt: string, file = SETTINGS) {
  const settings = await mended(
    settingsWith([{ type: 'command', command }], 'Bash', EVENT),
    { [scriptAt]: SAMPLE },
    file,
  );
  return settings?.hooks[EVENT][0].hooks[0].command;
}

describe('commands', () => {
  test.each([
    [
      'sh "$CLAUDE_PROJECT_DIR/.claude/hooks/a.sh" --tag hooks "$CLAUDE_PROJECT_DIR/.claude/hooks/list"',
      'project/.claude/guards/a.sh',
      'sh "$CLAUDE_PROJECT_DIR/.claude/guards/a.sh" --tag hooks "$CLAUDE_PROJECT_DIR/.claude/guards/list"',
    ],
    ['"$CLAUDE_PROJECT_DIR"/.claude/hooks/a.sh', 'project/.claude/a.sh', '"$CLAUDE_PROJECT_DIR"/.claude/a.sh'],
    ['"$CLAUDE_PROJECT_DIR"/bin/a.sh', 'project/a $b/a.sh', '"$CLAUDE_PROJECT_DIR"/"a \\$b/a.sh"'],
    ['cd "$CLAUDE_PROJECT_DIR/bin" && ./a.sh', 'project/tools/a.sh', 'cd "$CLAUDE_PROJECT_DIR/tools" && ./a.sh'],
    ['$ROOT/old-name/.claude/a.sh', 'project/.claude/a.sh', '$ROOT/project/.claude/a.sh'],
    ['./bin/a.sh -v', 'project/tools/a.sh', '"$CLAUDE_PROJECT_DIR"/tools/a.sh -v'],
    ["'$CLAUDE_PROJECT_DIR/a.sh'", 'project/a.sh', '"$CLAUDE_PROJECT_DIR/a.sh"'],
    ['"~/a.sh"', 'home/a.sh', '"$HOME/a.sh"'],
  ])('%s', async (command, scriptAt, expected) => expect(await mendedCommand(command, scriptAt)).toBe(expected));

  test('user settings follow a folder within home, and never into a project', async () => {
    const inUserSettings = (scriptAt: string) =>
      mendedCommand('~/.claude/hooks/a.sh', scriptAt, 'home/.claude/settings.json');
    expect(await inUserSettings('home/dotfiles/a.sh')).toBe('~/dotfiles/a.sh');
    expect(await inUserSettings('home/work/shop/.claude/hooks/a.sh')).toBeUndefined();
  });
});

test.each([
  ['bash', 'Bash'],
  ['Write|edit', 'Write|Edit'],
  ['write, edit', 'Write|Edit'],
  ['Shell', 'Bash'],
  ['Bahs', 'Bash'],
  ['mcp__github', 'mcp__github__.*'],
  ['edit|mcp__fs__write', 'Edit|mcp__fs__write'],
  ['edit|Notebook.*', 'Edit|Notebook.*'],
  ['*Bash', 'Bash'],
  ['^(Bash|edit)$', '^(Bash|edit)$|Edit'],
  ['Bash|Write Edit', 'Bash|Write|Edit'],
])('the matcher %s becomes %s', async (matcher, expected) => {
  const settings = await mended(settingsWith([{ type: 'command', command: 'true' }], matcher, EVENT));
  expect(settings.hooks[EVENT][0].matcher).toBe(expected);
});

describe('hooks in the wrong place join those in the right one', () => {
  const group = (command: string) => ({ hooks: [{ type: 'command', command }] });
  const both = { hooks: { [EVENT]: [group('true'), group('date')] } };
  const right = { [EVENT]: [group('true')] };
  const stray = { [EVENT]: [group('date')] };

  test.each([
    ['a misspelt event', { hooks: { ...right, post_tool_use: [group('date')] } }],
    ['the top of the file', { hooks: right, ...stray }],
    ['a second "hooks"', { hooks: { ...right, hooks: stray } }],
    ['a misspelt "hooks"', { Hooks: stray, hooks: right }],
  ])('%s', async (_, json) => expect(await mended({ json })).toEqual(both));

  test('another file', async () => {
    const files = { 'project/.claude/hooks/hooks.json': { json: { hooks: stray } } };
    expect(await mended({ json: { hooks: right } }, files)).toEqual(both);
  });
});
