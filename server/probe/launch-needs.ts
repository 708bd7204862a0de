// Apart from needs.ts, so that `try` can start its sandbox before it loads anything that reads hooks.
import { delimiter, join } from 'node:path';
import type { Launch } from '../claude/types.ts';
import { EMPTIED } from './bubblewrap.ts';
import { projectRootOf } from './paths.ts';
import type { Needs } from './sandbox.ts';

/** What the sandbox must show for any hook of this launch. */
export function needsOfLaunch(launch: Pick<Launch, 'project' | 'machine'>, env = launch.machine.env): Required<Needs> {
  const { TMPDIR, PATH = '' } = env;
  const scratch = TMPDIR && !EMPTIED.includes(join(TMPDIR, '.')) ? [TMPDIR] : [];
  return { reach: [...homesOf(launch), ...scratch], read: [...PATH.split(delimiter), launch.machine.managedDir] };
}

export function homesOf(launch: Pick<Launch, 'project' | 'machine'>): string[] {
  return [launch.project, projectRootOf(launch), launch.machine.home, launch.machine.configDir];
}
