import { join } from 'node:path';
import { readEventMap } from './event-map.ts';
import { flawProblem, loseAll, mistakeProblem, together } from './problems.ts';
import { Reader } from './reader.ts';
import type { FileOverrides, Launch, Setup } from './types.ts';
import { asObject } from './values.ts';

/** Everything that Claude Code loads at this launch, and every hook that is written down and does not load. */
export function loadSetup(launch: Launch, overrides?: FileOverrides): Setup {
  const reader = new Reader(overrides);
  const files = new Map([
    [join(launch.machine.managedDir, 'managed-settings.json'), 'managed'],
    [join(launch.project, '.claude/settings.json'), 'project'],
    [join(launch.machine.configDir, 'settings.json'), 'user'],
    [join(launch.project, '.claude/settings.local.json'), 'local'],
  ] as const);
  const settingsEnv: Setup['settingsEnv'] = {};
  const parts = [...files].flatMap(([file, kind]) => {
    const document = reader.read(file);
    if (!document) return [];
    const { hooks, env } = asObject(document.value);
    const found = readEventMap(
      document,
      hooks,
      ['hooks'],
      { kind, file, name: null, pluginRoot: null },
      launch.version,
    );
    const effect = 'Claude Code ignores the whole file.';
    if (document.flaw) return loseAll(found, flawProblem(file, document.flaw, effect));
    if (found.fatal) return loseAll(found, mistakeProblem('file-invalid', document, found.fatal, effect));
    for (const [name, value] of Object.entries(asObject(env)))
      settingsEnv[name] = { value: String(value), place: { file, line: document.lineOf(['env', name]) } };
    return found;
  });
  const env = Object.fromEntries(Object.entries(settingsEnv).map(([name, { value }]) => [name, value]));
  const settings = { env, allowedUrls: null, allowedEnvVars: null };
  return {
    launch,
    ...together(parts),
    settingsEnv,
    settingsFiles: [...files.keys()],
    consulted: [...reader.consulted],
    allowManagedHooksOnly: false,
    forManagedHooks: settings,
    forOtherHooks: settings,
    pluginOptions: new Map(),
  };
}
