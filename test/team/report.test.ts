import { execFileSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { covered, intervalsOf, joinSpans, splitSpans, union } from '../../server/team/report/history.ts';
import { identifyProject, plainRemote } from '../../server/team/report/project-identity.ts';
import { publicText } from '../../server/team/report/public-text.ts';
import { HOUR } from '../../shared/time.ts';
import { scratchFolder } from '../support/scratch.ts';

describe('history', () => {
  const hourly = (states) =>
    states.flatMap((state, hour) =>
      state ? { from: hour * HOUR, to: (hour + 1) * HOUR, state, failMode: 'open', origin: 'observed' } : [],
    );

  test('equal spans are joined across time when nobody watched', () => {
    const spans = hourly(['at-risk', null, 'at-risk', null, 'at-risk']);
    expect(intervalsOf(joinSpans(spans, union(intervalsOf(spans))))).toEqual([[0, 5 * HOUR]]);
  });

  test('joining and splitting gives each hour the state that it had, and a gap stays a gap', () => {
    const hours = fc.array(fc.constantFrom(null, 'protected', 'unguarded'), { minLength: 12, maxLength: 12 });
    const property = fc.property(hours, hours, (own, other) => {
      const watched = union(intervalsOf([...hourly(own), ...hourly(other)]));
      const read = splitSpans(joinSpans(hourly(own), watched), watched);
      const stateAt = (at) => read.find(({ from, to }) => from <= at && at < to)?.state ?? null;
      expect(own.map((_, hour) => stateAt((hour + 0.5) * HOUR))).toEqual(own);
      expect(covered(watched, 0, 12 * HOUR)).toBe(own.filter((state, hour) => state ?? other[hour]).length * HOUR);
    });
    fc.assert(property, { seed: 9 });
  });
});

test.each([
  ['Write|Edit', 'Write|Edit'],
  ['mcp__github__.*', 'mcp__github__.*'],
  ['billing/packages/api', 'billing/packages/api'],
  ['Read(/home/someone/My Files/x)|Bash', 'Read([path])|Bash'],
  ['Read(//etc/passwd)', 'Read([path])'],
  ['~/private/x', '[path]'],
  ['C:\\Users\\someone\\x', '[path]'],
  ['WebFetch(https://user:pass@internal.example/x?k=1)', 'WebFetch([address])'],
  [`ghp_${'a1'.repeat(18)}.sh`, '[redacted].sh'],
])('%s is shared as %s', (text, shared) => {
  expect(publicText(text)).toBe(shared);
});

describe('project identity', () => {
  test.each([
    'git@git.example:team/api.git',
    'ssh://git@git.example:2222/team/api.git',
    'https://git.example/team/api',
    'https://git.example/team/api.git/',
    'https://someone:pass@word@git.example:8443/team/api.git?token=1',
    'https://someone:pass/word@git.example/team/api.git',
  ])('%s', (remote) => {
    expect(plainRemote(remote)).toBe('git.example/team/api');
  });

  test('is the remote, whatever the folder is called, and else the name', async () => {
    const home = scratchFolder();
    const git = (folder, ...args) => execFileSync('git', ['-C', join(home, folder), ...args], { stdio: 'ignore' });
    const remotes = {
      '.': 'x:dotfiles',
      one: 'git@h:team/api.git',
      two: 'https://u:p@h/Team/api',
      three: 'h:other/api',
    };
    for (const [folder, remote] of Object.entries(remotes)) {
      mkdirSync(join(home, folder, 'lib'), { recursive: true });
      git(folder, 'init');
      git(folder, 'remote', 'add', 'origin', remote);
    }
    git('one', '-c', 'user.name=t', '-c', 'user.email=t@example.com', 'commit', '--allow-empty', '-m', 'Start');
    git('one', 'worktree', 'add', '../tree');
    const folders = ['one', 'two', 'tree', 'three', 'one/lib', 'lib', '.'];
    const found = await Promise.all(folders.map((folder) => identifyProject(join(home, folder), home)));
    expect(found.map(({ name }) => name)).toEqual(['api', 'api', 'api', 'api', 'api/lib', 'lib', 'home folder']);
    expect(found.map(({ key }) => found.findIndex((other) => other.key === key))).toEqual([0, 0, 0, 3, 4, 5, 6]);
    expect((await identifyProject(join(scratchFolder(), 'Lib'), home)).key).toBe(found[5].key);
  });
});
