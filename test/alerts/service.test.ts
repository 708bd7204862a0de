import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { launchdAgent } from '../../server/alerts/service/definitions.ts';
import { CLI, createWorld } from '../support/world.ts';

const ODD = 'my "odd" 100% $HOME & <bin>';
const UNIT = 'home/.config/systemd/user/guardwatch.service';

/** A stand-in for systemctl, since no test may start a service on the real machine. */
function worldWithSystemctl(script = 'echo "$*" >> $ROOT/calls') {
  const world = createWorld({
    'bin/systemctl': { text: `#!/bin/sh\n${script}\n`, executable: true },
    [`${ODD}/x`]: '',
  });
  const env = {
    PATH: `${world.path('bin')}:/opt/${ODD}`,
    OTEL_SERVICE_NAME: 'gw',
    no_proxy: '*',
    UNRELATED_TOKEN: 'x',
  };
  return { world, service: (...args: string[]) => world.run(['service', ...args], { env }) };
}

test("install writes a unit that systemd accepts, with the user's PATH, and uninstall takes it away", async () => {
  const { world, service } = worldWithSystemctl();
  expect((await service('install', '--port', '5000', '--project', world.path(ODD))).code).toBe(0);
  const unit = readFileSync(world.path(UNIT), 'utf8');
  expect(unit).toContain(`Environment="PATH=${world.root}/bin:/opt/my \\"odd\\" 100%% $HOME & <bin>"`);
  expect(unit).toContain(
    `${CLI} serve --no-open --port 5000 --project "${world.root}/my \\"odd\\" 100%% $$HOME & <bin>"`,
  );
  expect(unit.match(/OTEL_\w+|no_proxy|UNRELATED/g)).toEqual(['OTEL_SERVICE_NAME', 'no_proxy']);
  const env = { ...world.env, XDG_RUNTIME_DIR: world.root };
  const verified = spawnSync('systemd-analyze', ['--user', 'verify', world.path(UNIT)], { env, encoding: 'utf8' });
  expect(verified.status).toBe(0);
  expect(verified.stderr).not.toContain('guardwatch.service');

  expect((await service('uninstall', '--json')).json()).toMatchObject({ removed: true });
  expect(existsSync(world.path(UNIT))).toBe(false);
  expect(readFileSync(world.path('calls'), 'utf8')).toMatch(
    /--user enable --now guardwatch.service\n--user disable --now/,
  );
  expect(await service('uninstall')).toMatchObject({ code: 0, stdout: 'No service is installed.\n' });
});

test('where systemd cannot be reached, install says why', async () => {
  const { service } = worldWithSystemctl('echo "Failed to connect to bus" >&2; exit 1');
  expect(await service('install')).toMatchObject({ code: 2, stderr: expect.stringContaining('Failed to connect') });
});

test('with neither systemd nor launchd, install says so and writes nothing', async () => {
  const world = createWorld();
  const { code, stderr } = await world.run(['service', 'install'], { env: { PATH: '/nowhere' } });
  expect([code, existsSync(world.path(UNIT))]).toEqual([2, false]);
  expect(stderr).toContain('neither systemd nor launchd');
});

test('a launchd agent is a property list that keeps every word', () => {
  const input = launchdAgent({ program: '/bin/node', args: [ODD, 'serve'], env: { PATH: ODD } });
  const read = 'import json, plistlib, sys; print(json.dumps(plistlib.loads(sys.stdin.buffer.read())))';
  expect(JSON.parse(execFileSync('python3', ['-c', read], { input, encoding: 'utf8' }))).toMatchObject({
    ProgramArguments: ['/bin/node', ODD, 'serve'],
    EnvironmentVariables: { PATH: ODD },
    RunAtLoad: true,
  });
});
