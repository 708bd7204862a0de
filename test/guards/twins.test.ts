import { expect, test } from 'vitest';
import { assessOnce } from '../../server/guards/assess-once.ts';
import { createSandbox } from '../../server/probe/sandbox.ts';
import { openScratchDatabase } from '../../server/store/database.ts';
import { settingsWith } from '../support/guards.ts';
import { createWorld } from '../support/world.ts';

const DENY = `grep -q 'id_zorp' && { echo 'Not that.' >&2; exit 2; }\nexit 0\n`;

/** Assesses a user-level guard in project a, then in b, and counts its runs in each. */
async function inTwoProjects(script: string, { matcher = 'Bash', options = {}, files = {} } = {}) {
  const world = createWorld({
    'home/.claude/settings.json': settingsWith([{ type: 'command', command: '~/g/guard.sh', ...options }], matcher),
    'home/g/guard.sh': { text: `#!/bin/sh\n${script}`, executable: true },
    'a/README': '',
    'b/README': '',
    ...files,
  });
  const real = createSandbox(world.dataFolder);
  let runs = 0;
  async function open(needs) {
    const session = await real.open(needs);
    if ('unavailable' in session) return session;
    return { ...session, run: (request) => ++runs && session.run(request) };
  }
  const workbench = { db: openScratchDatabase(), sandbox: { ...real, open } };
  async function assess(project: string) {
    runs = 0;
    const [{ assessment }] = await assessOnce(workbench, world.machine, [world.path(project)], { probe: true });
    return { ...assessment.guards[0], runs };
  }
  return { a: await assess('a'), b: await assess('b'), world };
}

test("a user's guard is searched once, and proven in each project with that project's paths", async () => {
  const { a, b, world } = await inTwoProjects(DENY, { matcher: 'Read' });
  expect([a.state, b.state]).toEqual(['at-risk', 'at-risk']);
  expect(b.runs).toBeLessThan(a.runs / 2);
  expect(JSON.stringify(b.trials)).toContain(world.path('b/'));
  expect(JSON.stringify(b.trials)).not.toContain(world.path('a/'));
});

test('a project in which it answers otherwise gets a search of its own', async () => {
  const { a, b } = await inTwoProjects(`[ -e relaxed ] && exit 0\n${DENY}`, { files: { 'b/relaxed': '' } });
  expect([a.state, b.state === 'at-risk']).toEqual(['at-risk', false]);
});

test('failing closed is earned in each project', async () => {
  const script = `if ! command -v jq >/dev/null; then [ -e relaxed ] && exit 0; exit 2; fi\njq . | ${DENY}`;
  const { a, b } = await inTwoProjects(script, { options: { onFailure: 'block' }, files: { 'b/relaxed': '' } });
  expect([a.state, b.state]).toEqual(['protected', 'at-risk']);
  expect(b.runs).toBeLessThan(a.runs);
});
