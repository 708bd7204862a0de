import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { describe, expect, test } from 'vitest';
import { createSandbox } from '../../server/probe/sandbox.ts';
import type { Session } from '../../server/probe/session.ts';
import { assessor, worldWith } from '../support/assess.ts';
import { guardScript } from '../support/guards.ts';
import { createWorld, type World } from '../support/world.ts';

async function inSandbox(world: World, script: string, deadlineMs = 30_000) {
  const session = (await createSandbox(world.dataFolder).open({ reach: [world.home, world.project] })) as Session;
  const env = { ...world.env, ROOT: world.root };
  return session
    .run({ file: '/bin/bash', args: ['-c', script], env, cwd: world.project, stdin: '', deadlineMs })
    .finally(session.close);
}

/** Processes whose command line holds the word. */
function running(word: string) {
  const commandLine = (id: string) => {
    try {
      return readFileSync(`/proc/${id}/cmdline`, 'utf8');
    } catch {
      return '';
    }
  };
  return readdirSync('/proc').filter((id) => /^\d+$/.test(id) && commandLine(id).includes(word));
}

describe.concurrent('the sandbox', () => {
  test('lets a guard write, and keeps none of it', async () => {
    const world = worldWith(
      guardScript().text.replace(
        'cmd=',
        'date >> ~/guard.log && date >> "$CLAUDE_PROJECT_DIR/guard.log" || exit 1\ncmd=',
      ),
    );
    const before = readdirSync(world.root, { recursive: true });
    expect((await assessor(world)()).guard.state).toBe('at-risk');
    expect(readdirSync(world.root, { recursive: true })).toEqual(before);
  });

  test('hides the data folder', async () => {
    const world = createWorld({ 'home/.local/share/guardwatch/secret': 'x', 'home/visible': 'seen' });
    expect((await inSandbox(world, 'cat ~/visible; ls -A ~/.local/share/guardwatch')).stdout).toBe('seen');
  });

  test.for(['port', 'home/agent.sock', 'managed/agent.sock'])('cannot reach a server at %s', async (place) => {
    const world = createWorld();
    let connections = 0;
    const server = createServer(() => connections++);
    await once(place === 'port' ? server.listen(0, '127.0.0.1') : server.listen(world.path(place)), 'listening');
    const address = JSON.stringify(
      place === 'port'
        ? { host: '127.0.0.1', port: (server.address() as { port: number }).port }
        : { path: world.path(place) },
    );
    const { stdout } = await inSandbox(
      world,
      `node -e 'net.connect(${address}).on("error", () => console.log("refused"))'`,
    );
    server.close();
    expect([stdout, connections]).toEqual(['refused\n', 0]);
  });

  test('ends a guard that ignores SIGTERM, with the children that left its group', async () => {
    const word = `leftover-${process.pid}`;
    const result = await inSandbox(
      createWorld(),
      `trap '' TERM; setsid bash -c 'sleep 60; : ${word}' & sleep 60; : ${word}`,
      500,
    );
    expect(result.ending).toBe('timeout');
    await expect.poll(() => running(word)).toEqual([]);
  });

  // Each is bounded by itself too, so that a broken limit fails the test and not the machine.
  test.for([
    ['prints a gigabyte', 'head -c 1G /dev/zero', 'output'],
    ['forks on and on', 'for i in $(seq 1500); do sleep 20 & done; wait', 'resources'],
    ['fills the overlay', 'head -c 2G /dev/zero > ~/big; sleep 5', 'resources'],
    ['fills memory', 'python3 -c "import time; x = b\'x\' * (2 << 30); time.sleep(5)"', 'resources'],
  ])('cuts short a guard that %s', async ([, script, limit]) => {
    const world = createWorld();
    expect((await inSandbox(world, script)).cutShort).toBe(limit);
    expect(existsSync(world.path('home/big'))).toBe(false);
  });

  test('a flood is a finding, and proves nothing', async () => {
    const { guard, warnings } = await assessor(worldWith('#!/bin/sh\nyes\nexit 2\n'))();
    expect([guard.state, warnings]).toEqual(['unproven', expect.arrayContaining(['runs-away'])]);
  });

  test('a guard that needs the network is not blamed', async () => {
    const script =
      '#!/usr/bin/env python3\nimport sys, urllib.request\nurllib.request.urlopen("http://127.0.0.1:9/policy")\nsys.exit(2)\n';
    const { guard, errors } = await assessor(worldWith(script, { name: 'guard.py', hook: { onFailure: 'block' } }))();
    expect([guard.state, guard.failMode, errors]).toEqual(['unproven', 'unknown', []]);
    expect(guard.reason).toMatch(/sandbox withholds/);
  });
});
