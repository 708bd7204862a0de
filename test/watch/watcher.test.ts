import { execFileSync } from 'node:child_process';
import { appendFileSync, chmodSync, mkdirSync, readFileSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { describe, expect, onTestFinished, test } from 'vitest';
import { fingerprintOf } from '../../server/watch/fingerprint.ts';
import { walker } from '../../server/watch/trail.ts';
import { Watcher } from '../../server/watch/watcher.ts';
import { createWorld, type FileSpec, type World } from '../support/world.ts';

const PROJECT = 'work/app';
const HOOKS = `${PROJECT}/.claude/hooks`;
const SCRIPT = `${HOOKS}/guard.sh`;
const script = (text = 'one') => ({ text, executable: true });
const PLAIN = { [SCRIPT]: script() };
const LINKED_FILE = { 'dotfiles/a/guard.sh': script(), [SCRIPT]: { link: '$ROOT/dotfiles/a/guard.sh' } };
const LINKED_FOLDER = { 'dotfiles/a/guard.sh': script(), [HOOKS]: { link: '../../../dotfiles/a' } };

type Change = (world: World) => unknown;

const move = (from: string, to: string) => (world: World) => renameSync(world.path(from), world.path(to));
const remove = (name: string) => (world: World) => rmSync(world.path(name), { recursive: true });
const write = (name: string, text?: string) => (world: World) => world.write(name, script(text));
const thereAndBack = (name: string) => [move(name, `${name}-moved`), move(`${name}-moved`, name)];
const together =
  (...changes: Change[]) =>
  (world: World) =>
    changes.map((change) => change(world));
const retarget = (link: string, to: string) => (world: World) => {
  symlinkSync(world.path(to), world.path('new-link'));
  renameSync(world.path('new-link'), world.path(link));
};
const git =
  (...args: string[]) =>
  (world: World) =>
    execFileSync('git', ['-c', 'user.name=t', '-c', 'user.email=t@example.com', ...args], {
      cwd: world.path(PROJECT),
      stdio: 'ignore',
    });
const commit = together(git('add', '-A'), git('commit', '-m', 'change'));
const branches = together(
  ...[git('init', '-b', 'main'), commit],
  ...[git('checkout', '-b', 'swapped'), write(SCRIPT, 'two'), commit],
  ...[git('checkout', '-b', 'removed'), remove(HOOKS), commit],
  git('checkout', 'main'),
);

const CASES: [name: string, files: Record<string, FileSpec>, changes: Change[], prepare?: Change][] = [
  ['chmod -x', PLAIN, [(world) => readFileSync(world.path(SCRIPT)) && chmodSync(world.path(SCRIPT), 0o644)]],
  ['the hooks folder renamed, and back', PLAIN, thereAndBack(HOOKS)],
  ['.claude renamed, and back', PLAIN, thereAndBack(`${PROJECT}/.claude`)],
  ['the project renamed, and back', PLAIN, thereAndBack(PROJECT)],
  ["the project's parent renamed, and back", PLAIN, thereAndBack('work')],
  ['the project moved and a new one made at its path', PLAIN, [together(move(PROJECT, 'old'), write(SCRIPT))]],
  ['the hooks folder deleted, and made again', PLAIN, [remove(HOOKS), write(SCRIPT)]],
  ['the hooks folder deleted and made again at once', PLAIN, [together(remove(HOOKS), write(SCRIPT))]],
  ["an editor's atomic save", PLAIN, [together(write(`${SCRIPT}.tmp`, 'two'), move(`${SCRIPT}.tmp`, SCRIPT))]],
  [
    'git checkout swapping and removing scripts',
    PLAIN,
    ['swapped', 'removed', 'main'].map((branch) => git('checkout', branch)),
    branches,
  ],
  ['a file link retargeted', LINKED_FILE, [retarget(SCRIPT, 'dotfiles/b/guard.sh')], write('dotfiles/b/guard.sh')],
  ['a folder link retargeted', LINKED_FOLDER, [retarget(HOOKS, 'dotfiles/b')], write('dotfiles/b/guard.sh')],
  ['an edit behind a file link', LINKED_FILE, [write('dotfiles/a/guard.sh', 'two')]],
  ['an edit behind a folder link', LINKED_FOLDER, [write('dotfiles/a/guard.sh', 'two')]],
  ["the parent of a link's target moved, and back", LINKED_FILE, thereAndBack('dotfiles')],
  ['a path that does not exist yet', {}, [write(SCRIPT)]],
  [
    'a second write 20 to 35 ms after the first',
    PLAIN,
    [20, 25, 30, 35].map((ms) => async (world) => {
      world.write(SCRIPT, script(`first ${ms}`));
      await new Promise((resolve) => setTimeout(resolve, ms));
      world.write(SCRIPT, script(`second ${ms}`));
    }),
  ],
  [
    '.claude replaced by a folder that takes over its hooks',
    PLAIN,
    [
      together(move(`${PROJECT}/.claude`, 'old'), (world) => mkdirSync(world.path(PROJECT, '.claude'))),
      move('old/hooks', HOOKS),
    ],
  ],
  ['a link that leads to itself, then a script', { [SCRIPT]: { link: 'guard.sh' } }, [remove(SCRIPT), write(SCRIPT)]],
  [
    'a FIFO in place of the script',
    PLAIN,
    [together(remove(SCRIPT), (world) => execFileSync('mkfifo', [world.path(SCRIPT)])), remove(SCRIPT), write(SCRIPT)],
  ],
];

/** An owner that reads the path whenever it is told to. The sweep is never run, so events alone must do. */
function follow(path: string, cleanUp = onTestFinished) {
  const look = () => fingerprintOf(walker()(path));
  const owner = { seen: '', reads: 0 };
  const read = () => {
    const readAt = Date.now();
    owner.seen = look();
    owner.reads++;
    watcher.watch('project', [path], readAt);
  };
  const watcher = new Watcher(read);
  cleanUp(() => watcher.close());
  read();
  const caughtUp = async (poll = expect.poll) => {
    await poll(() => owner.seen === look(), { interval: 10 }).toBe(true);
    // Long enough for the watches to be set up again, so that the next change must be caught by one.
    await new Promise((resolve) => setTimeout(resolve, 120));
  };
  return { owner, watcher, read, caughtUp };
}

describe.concurrent('a change is noticed, and the watch lives on', () => {
  test.for(CASES)('%s', async ([, files, changes, prepare], { expect, onTestFinished }) => {
    const world = createWorld(files);
    prepare?.(world);
    const { owner, caughtUp } = follow(world.path(SCRIPT), onTestFinished);
    await caughtUp(expect.poll);
    for (const change of [...changes, () => appendFileSync(world.path(SCRIPT), 'more')]) {
      const { reads } = owner;
      await change(world);
      await caughtUp(expect.poll);
      expect(owner.reads).toBeGreaterThan(reads);
    }
  });
});

test('an owner that read while a folder was briefly away is told to read again', async () => {
  const world = createWorld(PLAIN);
  const { owner, read, caughtUp } = follow(world.path(SCRIPT));
  await caughtUp();
  const before = owner.seen;
  together(move(HOOKS, 'away'), read, move('away', HOOKS))(world);
  expect(owner.seen).not.toBe(before);
  await expect.poll(() => owner.seen).toBe(before);
});

test('a change between reading a file and watching it is not lost', async () => {
  const world = createWorld(PLAIN);
  const told: string[] = [];
  const watcher = new Watcher((keys) => told.push(...keys));
  onTestFinished(() => watcher.close());
  const readAt = Date.now();
  world.write(SCRIPT, script('two'));
  watcher.watch('project', [world.path(SCRIPT)], readAt);
  await expect.poll(() => told).toContain('project');
});

test('a watched folder changes with the names in it', async () => {
  const world = createWorld(PLAIN);
  const { owner, caughtUp } = follow(world.path(HOOKS));
  await caughtUp();
  const before = owner.seen;
  world.write(`${HOOKS}/another.sh`, script());
  await expect.poll(() => owner.seen).not.toBe(before);
});

test('only the owners of a changed file are told, and not for its neighbours', async () => {
  const world = createWorld({ ...PLAIN, [`${HOOKS}/other.sh`]: script() });
  const told: string[] = [];
  const watcher = new Watcher((keys) => told.push(...keys));
  onTestFinished(() => watcher.close());
  const later = Date.now() + 1000;
  watcher.watch('first', [world.path(SCRIPT)], later);
  watcher.watch('second', [world.path(HOOKS, 'other.sh')], later);
  watcher.watch('left', [world.path(SCRIPT)], later);
  watcher.unwatch('left');
  world.write(`${HOOKS}/guard.log`, 'a line');
  world.write(SCRIPT, script('two'));
  await expect.poll(() => [...new Set(told)]).toEqual(['first']);
});
