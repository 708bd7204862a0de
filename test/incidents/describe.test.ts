import { expect, test } from 'vitest';
import { describeTroubles } from '../../server/incidents/describe.ts';
import { createWorld } from '../support/world.ts';

const move = { from: '/home/user/api/.claude/hooks', to: '/home/user/hooks', probable: true, at: 0 };

function trouble(name: string, matcher: string | null, rest = {}) {
  const guard = { id: name, name, family: name, event: 'PreToolUse', matcher, file: '/home/user/api/settings.json' };
  return { project: '/home/user/api', kind: 'folder-moved', guard, refuses: false, finding: null, move, ...rest };
}

test.each([
  [[trouble('a', 'Bash'), trouble('b', 'Write|Edit')], 'Bash, Write and Edit calls go through unchecked'],
  [[trouble('a', 'Bash'), trouble('b', null)], 'calls go through unchecked'],
  [[trouble('a', 'Bash'), trouble('b', 'Bash', { refuses: true })], 'even harmless Bash calls are refused'],
  [
    [trouble('a', 'Bash'), trouble('b', 'Write', { refuses: true })],
    'Bash calls go through unchecked and even harmless Write calls are refused',
  ],
])('the title says what happens to which calls (%#)', (troubles, effect) => {
  const { title, cause } = describeTroubles(troubles, '/home/user');
  expect(title).toBe(`2 guards in api are not running, so ${effect}.`);
  expect(cause).toMatch(/^`.claude\/hooks` probably moved to `~\/hooks` at \d\d:\d\d\.$/);
});

test('nothing that a finding may have quoted is used, and a name cannot start a new line', () => {
  const quoting = { cause: 'QUOTED', message: 'QUOTED', remedy: 'Install QUOTED.' };
  const finding = { rule: 'program-missing', title: 'A program is missing', place: null, ...quoting };
  const broken = trouble('two\nlines\u202e', 'Bash', { kind: 'guard-broken', move: undefined, finding });
  const description = describeTroubles([broken], '/home/user');
  expect(JSON.stringify(description)).not.toContain('QUOTED');
  expect(description.title).toMatch(/^two lines +in api is broken/);
});

test("the home folder's name is left out, also where a link leads to it", () => {
  const world = createWorld({ linked: { link: '$ROOT/home' } });
  const moved = { ...move, from: world.path('home/.claude/hooks'), to: world.path('home/hooks') };
  const described = (...projects: string[]) =>
    describeTroubles(
      projects.map((project) => trouble('a', 'Bash', { project, move: moved })),
      world.path('linked'),
    );
  expect(described(world.home).title).toMatch(/^a in the home folder is/);
  expect(described(world.project).cause).toMatch(/^`~\/.claude\/hooks` probably moved to `~\/hooks`/);
});
