import { utimesSync } from 'node:fs';
import { expect, test } from 'vitest';
import { installedCopies } from '../../server/claude/installed.ts';
import { launchFor } from '../../server/claude/launch.ts';
import { discoverProjects, isTrusted } from '../../server/claude/projects.ts';
import { transcriptFolderName } from '../../server/claude/transcript-heads.ts';
import { DAY } from '../../shared/time.ts';
import { createWorld, type World } from '../support/world.ts';

const INSTALLS = {
  'home/.local/share/claude/versions/2.1.358': '',
  'home/.local/share/claude/versions/2.1.100': '',
  'home/.local/bin/claude': { link: '$ROOT/home/.local/share/claude/versions/2.1.358' },
  'home/.npm-global/lib/claude-code/package.json': { json: { name: '@anthropic-ai/claude-code', version: '2.1.300' } },
  'home/.npm-global/lib/claude-code/bin/claude.exe': '',
  'home/.npm-global/bin/claude': { link: '../lib/claude-code/bin/claude.exe' },
  'home/.cursor/extensions/anthropic.claude-code-2.1.295-linux-x64/package.json': '',
  'home/.cursor/extensions/anthropic.claude-code-2.1.99-linux-x64/package.json': '',
};

/** Only what the world holds is installed. */
function machineOf(world: World) {
  return { ...world.machine, env: { HOME: world.home, PATH: world.path('brew/bin') } };
}

function addSession(world: World, folder: string, version: string, daysAgo: number, padding = '') {
  const at = new Date(Date.now() - daysAgo * DAY);
  const file = `home/.claude/projects/${transcriptFolderName(world.path(folder))}/${version}.jsonl`;
  const records = [
    { type: 'queue-operation', padding },
    { cwd: world.path(folder), version, timestamp: at },
    { cwd: '/elsewhere', version, timestamp: at, padding },
  ];
  world.write(file, `${records.map((record) => JSON.stringify(record)).join('\n')}\n{"version":"1.0`);
  utimesSync(world.path(file), at, at);
}

test('every kind of copy is found, but not the leftovers beside it', () => {
  const cask = { 'brew/Caskroom/claude-code/2.1.310/claude': '' };
  const world = createWorld({ ...INSTALLS, ...cask, 'brew/bin/claude': { link: `$ROOT/${Object.keys(cask)}` } }, null);
  expect(installedCopies(machineOf(world)).map(({ kind, version }) => `${kind} ${version}`)).toEqual([
    'homebrew 2.1.310',
    'native 2.1.358',
    'npm 2.1.300',
    'ide 2.1.295',
  ]);
});

test('with nothing to go by there is no version', () => {
  const world = createWorld({}, null);
  expect(launchFor(machineOf(world), world.project).version).toBeNull();
});

test('the oldest version used in the last seven days decides, and else the oldest installed', () => {
  const world = createWorld(INSTALLS, null);
  const launch = () => launchFor(machineOf(world), world.project);
  addSession(world, 'project', '2.1.200', 8);
  addSession(world, 'other', '2.1.201', 1);
  expect(launch()).toMatchObject({ version: '2.1.295', versionReason: expect.stringContaining('editor') });
  addSession(world, 'project', '2.1.358', 0);
  expect(launch().version).toBe('2.1.358');
  addSession(world, 'project', '2.1.287', 6, 'x'.repeat(100_000));
  expect(launch()).toMatchObject({ version: '2.1.287', versionReason: expect.stringContaining('beside 2.1.358') });
});

test('a session counts while its process lives', () => {
  const session = (version: string) => ({ json: { version, cwd: '$ROOT/project' } });
  const world = createWorld(
    {
      [`home/.claude/sessions/${process.pid}.json`]: session('2.1.290'),
      'home/.claude/sessions/99999999.json': session('2.1.1'),
    },
    null,
  );
  expect(launchFor(machineOf(world), world.project).version).toBe('2.1.290');
});

test('projects are the trusted folders and the start folders that still exist', () => {
  const projects = {
    '$ROOT/project': { hasTrustDialogAccepted: true },
    '$ROOT/asked': { hasTrustDialogAccepted: false },
  };
  const folders = { 'asked/.keep': '', 'a-b/.keep': '', 'a/b/.keep': '', 'project/nested/.git/HEAD': '' };
  const world = createWorld({ ...folders, 'home/.claude.json': { json: { projects } } });
  addSession(world, 'a-b', '2.1.1', 2, 'x'.repeat(100_000));
  addSession(world, 'a/b', '2.1.2', 1);
  addSession(world, 'gone', '2.1.3', 1);
  expect(discoverProjects(world.machine).map(({ folder }) => folder)).toEqual(
    ['a/b', 'a-b', 'project'].map((name) => world.path(name)),
  );
  const trusted = ['project/src', 'project/nested', 'asked'].map((name) => isTrusted(world.machine, world.path(name)));
  expect(trusted).toEqual([true, false, false]);
});
