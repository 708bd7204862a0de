import { expect, test } from 'vitest';
import { launchFor } from '../../server/claude/launch.ts';
import { takeInventory } from '../../server/guards/inventory.ts';
import { guardScript, hookFor, settingsWith } from '../support/guards.ts';
import { createWorld } from '../support/world.ts';
import { GUARD, importerFor, sessionIn } from './support.ts';

const BRACKETS = 'test "$X" = "a]: b" && exit 2';
const http = (url: string) => ({ type: 'http', url });
const nameless = (stderr: string) => ({ command: undefined, stderr });
const script = (body: string) => ({ text: `#!/bin/sh\n${body}\n`, executable: true });

/** Where in the settings the hook stands that one notice is attributed to; null for nowhere. */
async function attributed(hooks: object[], records: (session: ReturnType<typeof sessionIn>) => object[]) {
  const world = createWorld({
    'project/.claude/settings.json': settingsWith(hooks),
    'project/.claude/hooks/force-push.sh': guardScript(),
    'project/.claude/hooks/log.sh': script('cat >> log'),
    'project/.claude/hooks/main.sh': script(`echo '{"decision":"block","reason":"Not on the main branch"}'`),
    'project/.claude/hooks/tags.sh': script(`echo '{"decision":"block","reason":"Tags are for releases"}'`),
  });
  const session = sessionIn(world);
  session.write(...records(session));
  const { db, notices } = importerFor(world);
  const [notice] = await notices();
  const index = takeInventory(db, launchFor(world.machine, world.project)).subjects.findIndex(
    ({ id }) => id === notice.guardId,
  );
  return { index: index < 0 ? null : index, command: notice.command };
}

const guard = hookFor('force-push.sh');
const [log, main, tags] = ['log.sh', 'main.sh', 'tags.sh'].map((name) => hookFor(name));
const checking = [log, guard].map((hook) => ({ ...hook, statusMessage: 'Checking' }));
const servers = [http('http://localhost:8001/a'), http('http://localhost:8001/ab'), http('http://localhost:8002/')];

test.each([
  ['its command', [log, guard], {}, 1],
  ['its exec form', [log, { type: 'command', command: 'node', args: ['a.js', '-x'] }], { command: 'node a.js -x' }, 1],
  ['its status message', [log, checking[1]], { command: 'Checking' }, 1],
  [
    'a shared status message and its stderr',
    checking,
    { command: 'Checking', stderr: 'sh: /x/force-push.sh: not found' },
    1,
  ],
  ['nothing but a shared status message', checking, { command: 'Checking' }, null],
  [
    'its `if`',
    [
      { ...guard, if: 'Bash(git *)' },
      { ...guard, if: 'Bash(rm *)' },
    ],
    {},
    0,
  ],
  ['being the copy that runs', [guard, guard], {}, 1],
  [
    'a command with a secret in it',
    [{ type: 'command', command: 'x --token abc123' }],
    { command: 'x --token abc123' },
    0,
  ],
  ['its URL', servers, nameless('HTTP 500 from http://localhost:8001/a'), 0],
  ['its port', servers, nameless('connect ECONNREFUSED 127.0.0.1:8002'), 2],
  ['being the only http hook', [guard, servers[0]], nameless('HTTP hook must return JSON'), 1],
  ['nothing but a bad body', servers, nameless('HTTP hook must return JSON'), null],
  ['a URL that is no longer there', [servers[0]], nameless('HTTP 500 from http://localhost:9/'), null],
  ['a command that is no longer there', [log], {}, null],
  [
    'running in the background',
    [log, { ...guard, async: true }],
    { type: 'async_hook_response', command: undefined },
    1,
  ],
])('a failure, by %s', async (_, hooks, fields, index) => {
  expect(await attributed(hooks, (session) => session.unchecked('git push', fields))).toMatchObject({ index });
});

test.each([
  ['its command, despite a status message', checking, `[${GUARD}]: no\n`, 1, GUARD],
  [
    'a command that holds the separator',
    [log, { type: 'command', command: BRACKETS }],
    `[${BRACKETS}]: no\n`,
    1,
    BRACKETS,
  ],
  ['a command that looks like a tag', [log, { type: 'command', command: 'policy' }], '[policy]: no', 1, 'policy'],
  ['a reason that its source holds', [main, tags], 'Tags are for releases', 1, null],
  ['being the only one that can deny in JSON', [log, main], '[policy]: no', 1, null],
  ['nothing but a reason', [main, tags], 'computed at run time', null, null],
])('a denial, by %s', async (_, hooks, text, index, command) => {
  expect(await attributed(hooks, (session) => session.denied('git push', text))).toEqual({ index, command });
});

test("a plugin's hook, with its folder filled in or not", async () => {
  const command = '${CLAUDE_PLUGIN_ROOT}/guard.sh';
  const world = createWorld({
    'home/.claude/skills/safety/.claude-plugin/plugin.json': { json: { name: 'safety' } },
    'home/.claude/skills/safety/hooks/hooks.json': settingsWith([{ type: 'command', command }]),
    'home/.claude/skills/safety/guard.sh': guardScript(),
  });
  const session = sessionIn(world);
  const block = `[${world.path('home/.claude/skills/safety/guard.sh')}]: no\n\nThis hook comes from the safety@skills-dir plugin.`;
  session.write(...session.unchecked('one', { command }), ...session.denied('two', block));
  const [failure, denial] = await importerFor(world).notices();
  expect(failure.guardId).toEqual(expect.any(String));
  expect(denial.guardId).toBe(failure.guardId);
});
