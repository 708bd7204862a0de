import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { describe, expect, test } from 'vitest';
import { createSandbox, openBareSession } from '../../server/probe/sandbox.ts';
import type { Session } from '../../server/probe/session.ts';
import { assessor, worldWith } from '../support/assess.ts';
import { guardScript } from '../support/guards.ts';
import { createWorld, type World } from '../support/world.ts';

async function inSandbox(world: World, script: string, deadlineMs?: number) {
  const session = (await createSandbox(world.dataFolder).open({ reach: [world.home, world.project] })) as Session;
  return runIn(session, world, script, deadlineMs);
}

async function bare(world: World, script: string, deadlineMs?: number) {
  return runIn(await openBareSession(), world, script, deadlineMs);
}

function runIn(session: Session, world: World, script: string, deadlineMs = 30_000) {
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

  test('cuts short a guard that fills the overlay', async () => {
    const world = createWorld();
    expect((await inSandbox(world, 'head -c 2G /dev/zero > ~/big; sleep 5')).cutShort).toBe('resources');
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

describe.concurrent.for([
  ['in the sandbox', inSandbox],
  ['with no sandbox', bare],
] as const)('%s, nothing is left running of a guard that', ([, run]) => {
  const stubborn = `trap '' TERM; setsid bash -c 'sleep 60; : $WORD' & sleep 60`;
  // Each is bounded by itself too, so that a broken limit fails the test and not the machine.
  test.for([
    ['ignores SIGTERM, with children that left its group', stubborn, { ending: 'timeout' }],
    ['exits and leaves a child', `setsid bash -c 'sleep 60; : $WORD' &>/dev/null &`, { exitCode: 0 }],
    ['prints a gigabyte', 'head -c 1G /dev/zero', { cutShort: 'output' }],
    ['forks on and on', 'for i in $(seq 1500); do (exec -a $WORD sleep 20) & done; wait', { cutShort: 'resources' }],
    ['fills memory', `python3 -c "import time; x = b'x' * (2 << 30); time.sleep(5)" $WORD`, { cutShort: 'resources' }],
  ] as const)('%s', async ([, script, expected], { expect }) => {
    const word = randomUUID();
    const result = await run(
      createWorld(),
      `: ${word}; ${script.replace('$WORD', word)}`,
      script === stubborn ? 500 : undefined,
    );
    expect(result).toMatchObject(expected);
    await expect.poll(() => running(word)).toEqual([]);
  });
});
