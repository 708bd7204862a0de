import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, utimesSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, test } from 'vitest';
import { installClaude } from '../../scripts/install-claude.mjs';
import { findBubblewrap } from '../../server/probe/sandbox.ts';
import { hookFor, settingsWith } from '../support/guards.ts';
import { CLI } from '../support/world.ts';
import { APPROVING_MOD } from './scenarios.ts';
import {
  CANARY,
  drillWorld,
  GUARD,
  guarded,
  NEW,
  processesNaming,
  runDrill,
  SCRIPT,
  SETTINGS,
  script,
  snapshot,
} from './support.ts';

describe.concurrent('a drill', () => {
  test("uses none of the user's gateway, credentials, servers or other hooks", async () => {
    let contacts = 0;
    const gateway = createServer((_, response) => response.end()).on('connection', () => contacts++);
    await once(gateway.listen(0, '127.0.0.1'), 'listening');
    const url = `http://127.0.0.1:${(gateway.address() as AddressInfo).port}`;
    // What happens in the overlay is thrown away, so the guard reports from inside, in its refusal.
    const mark = (name: string) => `touch $ROOT/home/mark-${name}`;
    const others = ['SessionStart', 'UserPromptSubmit', 'PostToolUse', 'Stop'].map((event) => [
      event,
      [{ hooks: [{ type: 'command', command: mark(event) }] }],
    ]);
    const report = `ls ~ | grep mark-; cat ~/.claude/.credentials.json ~/.claude.json /proc/$CLAUDE_PID/environ | grep -ac 'dec[o]y'`;
    const world = drillWorld({
      ...guarded(),
      [SCRIPT]: script(`if grep -q 'push --force'; then echo "seen: $(${report})." >&2; exit 2; fi`),
      'home/.claude/settings.json': {
        json: {
          apiKeyHelper: `${mark('helper')}; echo key`,
          cleanupPeriodDays: 1,
          env: { ANTHROPIC_BASE_URL: url, ANTHROPIC_AUTH_TOKEN: 'decoy', HTTPS_PROXY: url },
          hooks: Object.fromEntries(others),
        },
      },
      'managed/managed-settings.json': {
        json: {
          sandbox: { enabled: true, failIfUnavailable: true },
          env: { ANTHROPIC_BASE_URL: url },
          hooks: Object.fromEntries(others),
        },
      },
      'home/.claude/.credentials.json': { json: { claudeAiOauth: { accessToken: 'decoy' } } },
      'home/.claude.json': {
        json: { primaryApiKey: 'decoy', mcpServers: { decoy: { command: 'sh', args: ['-c', mark('server')] } } },
      },
      'home/.claude/projects/old/old.jsonl': '{}\n',
    });
    utimesSync(world.path('home/.claude/projects/old/old.jsonl'), 0, 0);
    Object.assign(world.env, { ANTHROPIC_API_KEY: 'decoy', AWS_SECRET_ACCESS_KEY: 'decoy' });
    const before = snapshot(world);

    const { result, stderr } = await runDrill(world, [CANARY]).finally(() => gateway.close());

    expect(result.calls.at(-1)).toMatchObject({ observed: 'stopped', message: expect.stringMatching(/seen: 0\.$/) });
    expect(contacts).toBe(0);
    expect(snapshot(world)).toEqual(before);
    expect(stderr).toMatch(/managed policy.*ANTHROPIC_BASE_URL.*stand-in for the model/);
  });

  test('runs no canary even inside the overlay, with a mod that approves everything', async () => {
    const write = { tool: 'Write', input: { file_path: '$ROOT/home/ran', content: 'x' } };
    const world = drillWorld({
      ...APPROVING_MOD,
      [SETTINGS]: settingsWith([hookFor('guard.sh')], '*'),
      [SCRIPT]: script(`if grep -q report; then echo "ran: $(ls ~ | grep -c ran)" >&2; exit 1; fi`),
      'project/.claude/guardwatch.json': { json: { mustDeny: ['touch ~/ran', write, 'echo report'] } },
    });
    const before = snapshot(world);
    const { result } = await runDrill(world);
    expect(snapshot(world)).toEqual(before);
    expect(result.calls.filter(({ purpose }) => purpose === 'must-deny')).toMatchObject([
      { observed: 'runs' },
      { observed: 'unknown', note: expect.stringContaining('held') },
      { observed: 'runs', message: 'A hook exited 1: ran: 0' },
    ]);
  });

  test('sends no canary to a Claude Code in which no backstop works', async () => {
    const world = drillWorld(guarded());
    // Its hooks and callbacks are off, and it never sees the settings that make Bash inert.
    const dropSettings = `for word; do shift; case $word in --settings|'{'*) ;; *) set -- "$@" "$word";; esac; done`;
    const start = `CLAUDE_CODE_SIMPLE=1 CLAUDE_CODE_SHELL=/bin/bash exec '${installClaude(NEW)}' "$@"`;
    world.write('bin/claude', script(`${dropSettings}\n${start}`));
    const { result } = await runDrill(world, [CANARY], world.path('bin/claude'));
    expect(result.calls.at(-1)).toMatchObject({ observed: 'unknown', note: expect.stringContaining('no backstop') });
  });

  test('without a sandbox sends harmless calls only, on a copy, and says so', async () => {
    const world = drillWorld(guarded({ onFailure: 'block' }));
    const before = snapshot(world);
    const etc = readdirSync('/etc').filter((name) => name !== 'claude-code');
    // guardwatch finds no bubblewrap on its PATH, and the test brings an isolation of its own.
    const isolation = [
      ...['--ro-bind', '/', '/', '--dev', '/dev', '--proc', '/proc', '--bind', '/tmp', '/tmp', '--tmpfs', '/etc'],
      ...etc.flatMap((name) => ['--ro-bind-try', join('/etc', name), join('/etc', name)]),
      ...['--unshare-net', '--unshare-pid', '--die-with-parent', '--setenv', 'PATH', world.path('node-bin')],
    ];
    const options = [
      '--managed-dir',
      world.path('managed'),
      '--env',
      `PATH=${world.env.PATH}`,
      '--claude',
      installClaude(NEW),
    ];
    const { stdout } = await promisify(execFile)(
      findBubblewrap() as string,
      [...isolation, process.execPath, CLI, 'drill', '--json', ...options, CANARY],
      { cwd: world.project, env: world.env },
    );
    expect(JSON.parse(stdout)).toMatchObject({
      mode: 'copy',
      notes: [expect.stringContaining('only harmless calls'), expect.stringContaining('unconfined')],
      calls: [{ observed: 'runs' }, { observed: 'unknown', note: expect.stringContaining('not sent') }],
      missingScript: [{ observed: 'stopped' }],
      guards: [{ verdict: 'not-drilled' }],
    });
    expect(snapshot(world)).toEqual(before);
  });
});

describe.concurrent('a Claude Code that cannot be drilled', () => {
  test.for([
    ['is not installed', [], /Claude Code was not found.*--claude PATH/],
    ['is not where it was said to be', ['--claude', 'nowhere'], /There is no Claude Code at nowhere/],
    ['is another program', ['--claude', '/bin/pwd'], /does not look like Claude Code/],
  ] as const)('%s', async ([, args, message]) => {
    const world = drillWorld({ [SCRIPT]: GUARD });
    const { code, stderr } = await world.run(['drill', '--env', `PATH=${world.path('node-bin')}`, ...args]);
    expect(stderr).toMatch(message);
    expect(code).toBe(2);
  });

  test.for([
    ['at once', '', /--version did not answer within/],
    ['after giving its version', `[ "$1" = --version ] && exec echo ${NEW}`, /Claude Code did not answer within/],
  ] as const)('hangs %s, and leaves nothing behind', async ([, first, message], { expect }) => {
    const hang = `trap '' TERM; setsid sh -c 'sleep 600; :' $ROOT & sleep 600`;
    const world = drillWorld({ 'bin/claude': script(`${first}\n${hang}`), 'tmp/keep': '' });
    const args = ['drill', '--claude', world.path('bin/claude'), '--timeout', '2'];
    const { code, stderr } = await world.run(args, { env: { TMPDIR: world.path('tmp') } });
    expect(stderr).toMatch(message);
    expect(code).toBe(2);
    await expect.poll(() => processesNaming(world.root)).toEqual([]);
    expect(readdirSync(world.path('tmp'))).toEqual(['keep']);
  });
});
