import { launchFor } from '../../server/claude/launch.ts';
import { loadSetup } from '../../server/claude/load.ts';
import type { FileOverrides } from '../../server/claude/types.ts';
import { createWorld, type FileSpec } from '../support/world.ts';

export const PROJECT_FILE = 'project/.claude/settings.json';
export const USER_FILE = 'home/.claude/settings.json';

export function guardSettings(command = 'guard.sh', options = {}, event = 'PreToolUse') {
  return { hooks: { [event]: [{ matcher: 'Bash', hooks: [{ type: 'command', command, ...options }] }] } };
}

export function load(files: Record<string, FileSpec>, start = 'project', version = '2.1.358') {
  const world = createWorld({ [`${start}/.keep`]: '', ...files }, version);
  const again = (overrides?: FileOverrides) => loadSetup(launchFor(world.machine, world.path(start)), overrides);
  return { world, again, setup: again() };
}
