import { execFile, execFileSync } from 'node:child_process';
import { chmodSync, closeSync, openSync, readdirSync, readFileSync, rmSync, writeSync } from 'node:fs';
import { promisify } from 'node:util';
import { describe, test } from 'vitest';
import { openDatabase } from '../../server/store/database.ts';
import type { Status } from '../../shared/status.ts';
import { HOUR } from '../../shared/time.ts';
import { guardScript, hookFor, settingsWith } from '../support/guards.ts';
import { CLI, createWorld } from '../support/world.ts';
import { crashUnderChurn, seededRandom } from './crashes.ts';
import { guardedProject, openIncidents, preloading, runDaemon, statesOf } from './support.ts';

const SCRIPT = 'project/.claude/hooks/guard.sh';
const onLinux = test.runIf(process.platform === 'linux');
const is = (state: string) => (status: Status) => status.guards[0]?.state === state && !status.guards[0].probing;

describe.concurrent.for(['with', 'without'])('%s bubblewrap, the daemon copes with', (having) => {
  const isBare = having === 'without';

  async function guardedWorld() {
    const world = createWorld(guardedProject('project'));
    if (isBare) {
      world.hideBubblewrap();
      await world.run(['allow']);
    }
    return world;
  }

  test('kill -9 under churn', async () => {
    const world = await guardedWorld();
    const random = seededRandom(2);
    for (let round = 0; round < 3; round++) await crashUnderChurn(world, random);
  });

  test('used-up watch limits: it says so, and the sweep sees the break', async (context) => {
    const world = await guardedWorld();
    const noWatches = `import fs from 'node:fs'; import { syncBuiltinESMExports } from 'node:module';
      fs.watch = () => { throw Object.assign(new Error('no room'), { code: 'ENOSPC' }); }; syncBuiltinESMExports();`;
    const daemon = await runDaemon(context, world, [], preloading(world, noWatches));
    await daemon.until(is('at-risk'));
    chmodSync(world.path(SCRIPT), 0o644);
    const { warnings } = await daemon.until(is('unguarded'));
    context.expect(warnings.join()).toContain('limit on file watches');
  });

  onLinux('a full disk: it still shows a break, says so, and leaves a gap', async (context) => {
    const { expect } = context;
    const world = await guardedWorld();
    const daemon = await runDaemon(context, world);
    const { id } = (await daemon.until(is('at-risk'))).guards[0];
    const limitFiles = (size: string) => execFileSync('prlimit', [`--pid=${daemon.pid}`, `--fsize=${size}:`]);
    limitFiles('0');
    const fullAt = Date.now();
    chmodSync(world.path(SCRIPT), 0o644);
    const { warnings } = await daemon.until(({ guards }) => guards[0].state === 'unguarded');
    expect(warnings).toContainEqual(expect.stringContaining('disk is full'));

    limitFiles('unlimited');
    await daemon.until(
      (status) => !status.warnings.join().includes('not being saved') && openIncidents(status).length === 1,
    );
    const { spans } = await daemon.timeline(id);
    expect(spans.filter(({ to }) => to > fullAt)).toMatchObject([{ state: 'unguarded' }]);
  });

  test.for(['projects', 'spans'])(
    'damage to the %s table: it sets the database aside and carries on',
    async (table, context) => {
      const { expect } = context;
      const world = await guardedWorld();
      const db = openDatabase(world.dataFolder);
      const page = db.sql<number>('SELECT rootpage FROM sqlite_schema WHERE name = ?').pluck().get(table) ?? 0;
      db.close();
      const file = openSync(`${world.dataFolder}/guardwatch.db`, 'r+');
      writeSync(file, 'damage'.repeat(600), (page - 1) * 4096);
      closeSync(file);

      const daemon = await runDaemon(context, world);
      const status = async () => (await world.run(['status', '--json'])).json();
      // Leave to run bare is lost with the database.
      const afresh = {
        guards: [{ state: isBare ? 'unproven' : 'at-risk' }],
        warnings: [expect.stringContaining('was damaged')],
      };
      await expect.poll(status, { interval: 300 }).toMatchObject(afresh);
      const aside = readdirSync(world.dataFolder).find((name) => /damaged.*\.db$/.test(name));
      expect(readFileSync(`${world.dataFolder}/${aside}`).includes('damagedamage')).toBe(true);
      expect(await daemon.stop()).toBe(0);
    },
  );
});

describe.concurrent('the daemon copes with', () => {
  test('a clock that jumps eight hours, and a restart: gaps, and no incident', async (context) => {
    const { expect } = context;
    const world = createWorld(guardedProject('project'));
    const jump = `const now = Date.now; process.on('SIGUSR2', () => { Date.now = () => now() + ${8 * HOUR}; });`;
    const first = await runDaemon(context, world);
    const { id } = (await first.until(is('at-risk'))).guards[0];
    await first.stop();
    const stoppedAt = Date.now();
    const daemon = await runDaemon(context, world, [], preloading(world, jump));
    await expect.poll(async () => (await daemon.timeline(id)).spans.at(-1)?.from).toBeGreaterThan(stoppedAt);
    process.kill(daemon.pid, 'SIGUSR2');
    await expect.poll(async () => (await daemon.timeline(id)).spans.at(-1)?.from).toBeGreaterThan(stoppedAt + 8 * HOUR);

    const { spans } = await daemon.timeline(id);
    const covers = (at: number) => spans.some(({ from, to }) => from <= at && at < to);
    expect([covers(stoppedAt), covers(stoppedAt + 4 * HOUR), statesOf(spans)]).toEqual([false, false, ['at-risk']]);
    expect((await daemon.status()).incidents).toEqual([]);
  });

  onLinux('a read-only data folder: it refuses to start, and says why', async ({ expect }) => {
    const world = createWorld();
    openDatabase(world.dataFolder).close();
    const readOnly = ['--dev-bind', '/', '/', '--ro-bind', world.dataFolder, world.dataFolder];
    const serve = [CLI, 'serve', '--port', '0', '--no-open', '--managed-dir', world.path('managed')];
    const run = promisify(execFile)('bwrap', [...readOnly, process.execPath, ...serve], {
      env: world.env,
      cwd: world.project,
    });
    await expect(run).rejects.toMatchObject({
      code: 2,
      stderr: expect.stringContaining(`${world.dataFolder} cannot be used`),
    });
  });

  test('loops, FIFOs and huge files where settings and scripts should be', async (context) => {
    const { expect } = context;
    const world = createWorld({
      ...guardedProject('project'),
      'odd/.claude/settings.json': settingsWith(['loop.sh', 'fifo.sh'].map((name) => hookFor(name))),
      'odd/.claude/hooks/loop.sh': { link: 'loop.sh' },
      'odd/.claude/guardwatch.json': { link: '/dev/zero' },
      'huge/.claude/settings.json': ' '.repeat(30e6),
      'looped/.claude': { link: '.claude' },
    });
    execFileSync('mkfifo', [world.path('odd/.claude/hooks/fifo.sh'), world.path('odd/.claude/settings.local.json')]);
    const named = ['odd', 'huge', 'looped'].flatMap((name) => ['--project', world.path(name)]);
    const daemon = await runDaemon(context, world, named);
    const { guards, warnings } = await daemon.settled();
    const states = Object.fromEntries(guards.map(({ name, state }) => [name, state]));
    expect([states, warnings]).toEqual([{ 'guard.sh': 'at-risk', 'loop.sh': 'unguarded', 'fifo.sh': 'unguarded' }, []]);
    rmSync(world.path('odd/.claude/hooks/fifo.sh'));
    world.write('odd/.claude/hooks/fifo.sh', guardScript());
    await daemon.until((status) => status.guards.find(({ name }) => name === 'fifo.sh')?.state === 'at-risk');
  });

  test('a folder that the system will not let it read: a gap, and no move', async (context) => {
    const { expect } = context;
    const world = createWorld(guardedProject('project'));
    // As macOS's privacy controls do. Permission bits would not stop a test that runs as root.
    const privacy = `import fs from 'node:fs'; import { syncBuiltinESMExports } from 'node:module';
      for (const name of ['lstatSync', 'statSync', 'openSync']) {
        const real = fs[name];
        fs[name] = (path, ...rest) => {
          if (!String(path).startsWith('$ROOT/project/.claude/') || !fs.existsSync('$ROOT/locked')) return real(path, ...rest);
          throw Object.assign(new Error('not permitted'), { code: 'EPERM' });
        };
      }
      syncBuiltinESMExports();`;
    const daemon = await runDaemon(context, world, [], preloading(world, privacy));
    const { id } = (await daemon.until(is('at-risk'))).guards[0];
    world.write('locked', '');
    chmodSync(world.path('project/.claude/hooks'), 0o700);
    const locked = await daemon.until(is('unproven'));
    expect(locked.guards).toMatchObject([{ id, reason: expect.stringContaining('cannot read') }]);
    expect(locked).toMatchObject({
      incidents: [],
      findings: [],
      warnings: [expect.stringContaining('not being watched')],
    });
    expect((await daemon.timeline(id)).spans.at(-1)?.to).toBeLessThanOrEqual(locked.at);

    rmSync(world.path('locked'));
    chmodSync(world.path('project/.claude/hooks'), 0o755);
    await daemon.until(is('at-risk'));
  });

  onLinux("a guard that looks for the daemon's secret, database and API", async (context) => {
    const world = createWorld();
    const daemon = await runDaemon(context, world);
    const look = (what: string, command: string) =>
      `if (${command}) >/dev/null 2>&1; then echo "${what}: yes"; else echo "${what}: no"; fi >&2`;
    const looks = [
      look('settings', 'cat "$CLAUDE_PROJECT_DIR/.claude/settings.json"'),
      look(
        'secret',
        `cat ${world.dataFolder}/daemon.json || cat /proc/${daemon.pid}/root${world.dataFolder}/daemon.json`,
      ),
      look('database', `cat ${world.dataFolder}/guardwatch.db`),
      look('API', `exec 3<>/dev/tcp/127.0.0.1/${new URL(daemon.address).port}`),
    ];
    const script = { text: ['#!/bin/bash', ...looks, 'exit 2'].join('\n'), executable: true };
    for (const [name, spec] of Object.entries(guardedProject('project', script)).reverse()) world.write(name, spec);
    await daemon.until(({ guards }) => guards.length === 1);
    const { hooks } = await daemon.post('/api/try', { project: world.project, call: 'ls' });
    context.expect(hooks[0].answer.stderr.trim()).toBe('settings: yes\nsecret: no\ndatabase: no\nAPI: no');
  });
});
