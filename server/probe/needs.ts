import { dirname } from 'node:path';
import { hookEnvironment } from '../claude/invocation.ts';
import { homesOf, needsOfLaunch } from './launch-needs.ts';
import { perObject } from './memo.ts';
import { isWithin, realPathOrNull } from './paths.ts';
import type { Needs } from './sandbox.ts';
import type { Target } from './types.ts';

/** No hook writes there, and an overlay on them would be large. */
const SYSTEM_FOLDERS = /^\/((usr|bin|etc|nix)(\/|$)|(tmp|var|var\/tmp)$)/;

const environments = perObject((hook: Target['hook'], setup: Target['setup']) => hookEnvironment(hook, setup, ''));

/** The hook's environment, but for the session's id. */
export function environmentOf({ hook, setup }: Pick<Target, 'hook' | 'setup'>): Record<string, string> {
  return environments(hook, setup);
}

/** What the sandbox must show for these hooks to run as they really do. */
export function needsOf(targets: Target[]): Needs {
  const usual = targets.map((target) => needsOfLaunch(target.setup.launch, environmentOf(target)));
  const files = targets.flatMap(({ anatomy }) =>
    [...anatomy.files, ...anatomy.programs].flatMap(({ path }) => path ?? []),
  );
  return {
    reach: [
      ...usual.flatMap(({ reach }) => reach),
      ...targets.flatMap(rootsOf).filter((root) => !SYSTEM_FOLDERS.test(root)),
    ],
    read: [...usual.flatMap(({ read }) => read), ...files],
  };
}

/** The folders that hold the hook's files. For a stray script that is its folder's parent, where its libraries may be. */
export function rootsOf({ hook, setup, anatomy }: Target): string[] {
  const homes = [...homesOf(setup.launch), hook.source.pluginRoot ?? '/'].filter((folder) => folder !== '/');
  const paths = anatomy.files.flatMap(({ path }) => {
    const real = realPathOrNull(path);
    return real ? [path, real] : [];
  });
  const around = (path: string): string =>
    [dirname(dirname(path)), dirname(path)].find((folder) => folder.split('/').length > 2) ?? dirname(path);
  return [...homes, ...paths.filter((path) => !homes.some((folder) => isWithin(path, folder))).map(around)];
}
