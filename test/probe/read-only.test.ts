// An older bubblewrap has no overlays. The built CLI runs here, as a user who is not root.
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { findBubblewrap } from '../../server/probe/sandbox.ts';
import { guardScript, hookFor, settingsWith } from '../support/guards.ts';
import { CLI, createWorld } from '../support/world.ts';

const isRoot = process.getuid?.() === 0;
/** There may be no other user to become, or none who can read this checkout. */
const AS_NOBODY = ['setpriv', '--reuid=65534', '--regid=65534', '--clear-groups'];
const otherUser =
  isRoot && spawnSync(AS_NOBODY[0], [...AS_NOBODY.slice(1), 'test', '-r', CLI]).status === 0 ? AS_NOBODY : [];

test('without overlays guards are still proven, and none is blamed for a write or a cd that fails', () => {
  const script = (text: string) => ({ text, executable: true });
  const hooks = ['sound.sh', 'logging.sh'].map((name) => hookFor(name, { onFailure: 'block' }));
  const world = createWorld({
    'bin/bwrap': script(
      `#!/bin/sh\ncase "$*" in *--overlay-src*) echo "bwrap: Unknown option --overlay-src" >&2; exit 1 ;; esac\nexec ${findBubblewrap()} "$@"\n`,
    ),
    'project/.claude/settings.json': settingsWith(hooks),
    'project/.claude/hooks/sound.sh': guardScript('zorp nuke'),
    'project/.claude/hooks/logging.sh': script(guardScript().text.replace('cmd=', 'date >> ~/calls || exit 1\ncmd=')),
  });
  mkdirSync(world.path('project/closed'), { mode: 0 });
  if (otherUser.length > 0) execFileSync('chown', ['-R', '65534', world.root]);

  const check = ['check', '--json', '--managed-dir', world.path('managed'), '--claude-version', '2.1.358'];
  const [program, ...args] = [...otherUser, process.execPath, CLI, ...check];
  const env = { ...world.env, PATH: `${world.path('bin')}:${world.env.PATH}` };
  const { guards } = JSON.parse(execFileSync(program, args, { cwd: world.project, env, encoding: 'utf8' }));
  expect(guards).toMatchObject([
    { name: 'logging.sh', state: 'unproven', reason: expect.stringContaining('Read-only file system') },
    { name: 'sound.sh', state: 'protected' },
  ]);
  expect(existsSync(join(world.home, 'calls'))).toBe(false);
});
