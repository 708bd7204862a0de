import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { DAY } from '../../shared/time.ts';
import { quickGuard } from '../alerts/watched.ts';
import { hookFor, settingsWith } from '../support/guards.ts';
import { createWorld } from '../support/world.ts';
import { guard, oneGuard, report, reviewFolder, teamFolder } from './support.ts';

test('share writes a report with no daemon, follows a new name, and stops', async () => {
  const world = createWorld(oneGuard({}));
  const folder = world.path('team');
  const preview = (await world.run(['share', folder, '--preview', '--name', 'laptop-1'])).json();
  expect(existsSync(folder)).toBe(false);

  const { sharing } = (await world.run(['share', '../team', '--name', 'laptop-1', '--json'])).json();
  expect(JSON.parse(readFileSync(sharing.file, 'utf8'))).toEqual({ ...preview, writtenAt: expect.any(Number) });

  await world.run(['share', '--name', 'laptop-2']);
  const review = await world.run(['review', folder, '--json']);
  expect(review.code).toBe(0);
  expect(review.json()).toMatchObject({
    skipped: [],
    machines: [{ id: preview.machine.id, name: 'laptop-2', guards: [{ project: 'project', state: 'at-risk' }] }],
  });

  expect((await world.run(['share', '--stop'])).stdout).toContain('This machine shares no report.');
  expect(readdirSync(folder)).toEqual([]);
});

test('secrets in commands, output, addresses, paths and the environment reach no report', async () => {
  const token = `ghp_${'PLANTED1'.repeat(5)}`;
  const project = 'PLANTED-parent/project';
  const hooks = [
    hookFor('noisy.sh --password PLANTED-argument', { statusMessage: 'PLANTED-status' }),
    hookFor(`PLANTED-folder/${token}.sh`),
    { type: 'command', command: 'grep -q PLANTED-inline && exit 2; exit 0' },
    { type: 'command', command: 'KEY=PLANTED-variable guard-cli --key PLANTED-key' },
    {
      type: 'http',
      url: 'http://user:PLANTED-password@127.0.0.1:9/PLANTED-path?key=PLANTED-query',
      onFailure: 'block',
    },
    { type: 'prompt', prompt: 'Deny PLANTED-prompt' },
  ];
  const { PreToolUse } = settingsWith(hooks).json.hooks;
  const matched = { matcher: 'Read($ROOT/PLANTED-matcher/*)', hooks: [hookFor('guard.sh')] };
  const world = createWorld({
    [`${project}/.claude/settings.json`]: {
      json: { env: { KEY: 'PLANTED-env' }, hooks: { PreToolUse: [...PreToolUse, matched] } },
    },
    [`${project}/.claude/hooks/noisy.sh`]: {
      text: '#!/bin/sh\necho "PLANTED-stderr $KEY" >&2\n[ -n "$NEVER" ] && exit 2\nexit 1\n',
      executable: true,
    },
    [`${project}/.claude/hooks/guard.sh`]: quickGuard(),
    [`${project}/.claude/guardwatch.json`]: { json: { mustDeny: ['echo PLANTED-call'] } },
  });
  const cwd = world.path(project);
  execFileSync('git', ['init', '-q'], { cwd });
  execFileSync('git', ['remote', 'add', 'origin', 'https://me:PLANTED-remote@git.example/team/api.git'], { cwd });

  const { sharing } = (await world.run(['share', world.path('team'), '--json'], { cwd })).json();
  const text = readFileSync(sharing.file, 'utf8');
  const [shared] = JSON.parse(text).projects;
  expect(shared.name).toBe('api');
  expect(shared.guards.length).toBeGreaterThanOrEqual(6);
  expect(text).not.toMatch(/planted|git\.example|127\.0\.0\.1/i);
  expect(text).not.toContain(world.root);
});

test('review with no folder covers this machine, and remembers its sign-off', async () => {
  const world = createWorld({ 'project/.claude/settings.json': settingsWith([hookFor('guard.sh')]) });
  const first = await world.run(['review', '--sign-off', 'The script is to come.']);
  expect(first).toMatchObject({ code: 1, stdout: expect.stringContaining('Calls are getting past guards') });
  expect((await world.run(['review', '--json'])).json()).toMatchObject({
    folder: null,
    machines: [{ guards: [{ state: 'unguarded' }] }],
    lastSignOff: { note: 'The script is to come.', changes: [] },
  });
});

test('review exports in one run, exits 1 on a breach, and keeps names from steering the terminal', async () => {
  const world = createWorld();
  const now = Date.now();
  const spans = [{ from: now - 3.4 * DAY, to: now, state: 'protected', failMode: 'closed', origin: 'observed' }];
  const machine = report('a\u001b[2J', [guard('push.sh', { spans })], { writtenAt: now, watched: [[0, now]] });
  const folder = teamFolder([machine], { 'policy.json': { requiredGuards: ['env.sh'] } });

  const exported = await world.run(['review', folder, '--json', '--html', 'out.html', '--csv', 'out.csv']);
  expect(exported.code).toBe(1);
  expect(exported.json().breaches).toHaveLength(1);
  expect(readFileSync(world.path('project/out.html'), 'utf8')).toContain('env.sh is required');
  expect(readFileSync(world.path('project/out.csv'), 'utf8')).toContain('required-guard');

  const { stdout } = await world.run(['review', folder]);
  expect(stdout).toContain('env.sh is required, but is missing.');
  expect(stdout).not.toContain('\u001b');
  const timelines = await world.run(['review', folder, '--machine', machine.machine.name]);
  expect(timelines.stdout).toContain(`[${' '.repeat(28)}${'✔'.repeat(28)}]`);
});

test.each([
  [['review', 'away'], 'it does not exist'],
  [['review', '.', '--days', '0'], 'from 1 to 45'],
  [['share', 'away/team'], 'it does not exist'],
  [['share', 'team', '--name', ' '], 'one line of 1 to 80 characters'],
])('%j exits 2 and says why', async (args, cause) => {
  const world = createWorld();
  expect(await world.run(args)).toMatchObject({ code: 2, stderr: expect.stringContaining(cause) });
  expect(readdirSync(world.project)).toEqual([]);
});

test('files of format version 1 still open', async () => {
  const folder = join(import.meta.dirname, 'samples/version-1');
  const review = await reviewFolder(folder, Date.UTC(2027, 0, 2, 15));
  expect(review).toMatchObject({
    skipped: [],
    lastSignOff: { note: 'All guards work.' },
    machines: [{ name: 'laptop-1', status: 'failing', guards: [{ state: 'unguarded' }], current: { incidents: 1 } }],
  });
  expect(review.current.unguardedMs).toBeGreaterThan(0);
});
