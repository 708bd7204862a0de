import { once } from 'node:events';
import { existsSync, readFileSync, statSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { describe, test } from 'vitest';
import { runDaemon } from '../daemon/support.ts';
import { createWorld } from '../support/world.ts';

const LINK = /http:\/\/127\.0\.0\.1:\d+\/#[\w-]{40,}/;

describe.concurrent('serve, open and status', () => {
  test('a taken or impossible port is a clear error', async ({ expect, onTestFinished }) => {
    const other = createServer().listen(0, '127.0.0.1');
    onTestFinished(() => void other.close());
    await once(other, 'listening');
    const { port } = other.address() as AddressInfo;
    const world = createWorld();
    const taken = await world.run(['serve', '--no-open', '--port', `${port}`]);
    expect(taken).toMatchObject({ code: 2, stderr: expect.stringContaining(`Port ${port} is already in use`) });
    expect(await world.run(['serve', '--port', '70000'])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('0 to 65535'),
    });
  });

  test('a second serve joins the first, and hands it its project', async (context) => {
    const { expect } = context;
    const world = createWorld({ 'second/README.md': '' });
    const daemon = await runDaemon(context, world);
    const second = await world.run(['serve', '--port', '0'], { cwd: world.path('second') });
    expect(second).toMatchObject({ code: 0, stdout: expect.stringContaining(`already running at ${daemon.address}`) });
    expect(second.stdout).toMatch(LINK);
    const status = await world.run(['status', '--json']);
    expect(status.code).toBe(0);
    expect(status.json().projects.map(({ name }) => name)).toEqual(['project', 'second']);
    expect((await world.run(['status', '--line'])).stdout).toBe('guardwatch: no guards found\n');
    expect(await daemon.kill('SIGINT')).toBe(0);
    expect(existsSync(`${world.dataFolder}/daemon.json`)).toBe(false);
  });

  test.runIf(process.platform === 'linux').for(['open', 'serve'])(
    '%s opens a browser, and keeps the code out of the process list',
    async (command, context) => {
      const { expect } = context;
      const world = createWorld({
        'bin/xdg-open': { text: '#!/bin/sh\necho "$@" > $ROOT/opened\n', executable: true },
      });
      const daemon = await runDaemon(context, world);
      const { stdout } = await world.run([command], { env: { PATH: `${world.path('bin')}:${world.env.PATH}` } });
      expect(stdout).toMatch(LINK);
      const file = `${world.dataFolder}/open.html`;
      await expect.poll(() => readFileSync(world.path('opened'), 'utf8')).toBe(`${file}\n`);
      expect(statSync(file).mode & 0o777).toBe(0o600);
      const code = LINK.exec(readFileSync(file, 'utf8'))?.[0].split('#')[1];
      expect(await daemon.post('/api/pair', { code })).toHaveProperty('token');
    },
  );

  test('after kill -9 the commands say that no daemon runs, and tell a stranger on its port nothing', async (context) => {
    const { expect } = context;
    const world = createWorld();
    const daemon = await runDaemon(context, world);
    await daemon.kill('SIGKILL');
    let requests = 0;
    const stranger = createServer((_request, response) => response.end(`${++requests}`));
    stranger.on('error', () => {}).listen(Number(new URL(daemon.address).port), '127.0.0.1');
    context.onTestFinished(() => void stranger.close());

    const down = { code: 2, stdout: '', stderr: expect.stringContaining('not running') };
    expect(await world.run(['status', '--json'])).toMatchObject(down);
    expect(await world.run(['open'])).toMatchObject(down);
    const line = 'guardwatch: ? daemon not running\n';
    expect(await world.run(['status', '--line'])).toMatchObject({ code: 2, stdout: line });
    const inClaudeCode = { env: { CLAUDE_PROJECT_DIR: world.project } };
    expect(await world.run(['status', '--line'], inClaudeCode)).toMatchObject({ code: 0, stdout: line });
    expect(requests).toBe(0);
  });
});
