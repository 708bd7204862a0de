import { agentAndSkillHooks } from './agents-and-skills.ts';
import { hookSettingsOf, settingsEnvOf } from './hook-settings.ts';
import { permissionRulesOf } from './permission-rules.ts';
import { allPluginHooks, pluginOptionsOf } from './plugins/plugins.ts';
import { together } from './problems.ts';
import { Reader } from './reader.ts';
import { repositoryOf } from './repository.ts';
import { type Context, readSettings, settingsPaths } from './settings.ts';
import { applySwitches, managedOnlyFile, refusals } from './switches.ts';
import type { FileOverrides, Launch, Setup } from './types.ts';
import { unreadHooks } from './unread-hooks.ts';

/** Everything that Claude Code loads at this launch, and every hook that is written down and does not load. */
export function loadSetup(launch: Launch, overrides?: FileOverrides): Setup {
  const reader = new Reader(overrides);
  const repository = repositoryOf(launch.project);
  const paths = settingsPaths(launch, repository, reader);
  const files = readSettings(paths, reader, launch.version);
  const context: Context = { launch, reader, repository, files };

  // In the order in which Claude Code starts them.
  const managedFirst = files.toSorted((a, b) => Number(b.kind === 'managed') - Number(a.kind === 'managed'));
  const read = applySwitches(
    together([...managedFirst, allPluginHooks(context), agentAndSkillHooks(context)]),
    context,
  );
  const { hooks, problems } = together([read, unreadHooks(context, read.hooks)]);
  const allProblems = [...new Set([...refusals(context), ...problems])];
  return {
    launch,
    hooks,
    problems: allProblems,
    settingsEnv: settingsEnvOf(files),
    settingsFiles: [...paths.keys()],
    consulted: [...reader.consulted],
    allowManagedHooksOnly: managedOnlyFile(files) !== undefined,
    ...hookSettingsOf(context),
    pluginOptions: pluginOptionsOf(files),
    permissionRules: permissionRulesOf(files),
  };
}
