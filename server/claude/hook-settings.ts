import { ALL_KINDS, type Context, OWN_KINDS } from './settings.ts';
import { placeIn, type SettingsFile, type SettingsKind } from './settings-file.ts';
import { readState } from './state-file.ts';
import type { HookSettings, Setup } from './types.ts';
import { asObject, asVariable, textsIn } from './values.ts';
import { supports } from './versions.ts';

/** Variables that project and local settings cannot set. */
const NOT_FOR_PROJECTS =
  /^(HOME|TMPDIR|TMP|TEMP|USERPROFILE|(LOCAL)?APPDATA|XDG_((CONFIG|DATA|CACHE|STATE)_HOME|RUNTIME_DIR)|CLAUDE_CONFIG_DIR|CLAUDE_CODE_(PLUGIN_DIRS|PLUGIN_CACHE_DIR|TMPDIR|SIMPLE|SAFE_MODE))$/i;

export function settingsEnvOf(files: SettingsFile[], kinds: SettingsKind[] = ALL_KINDS): Setup['settingsEnv'] {
  const variables = files
    .filter(({ kind }) => kinds.includes(kind))
    .flatMap((file) =>
      Object.entries(asObject(file.settings.env))
        .filter(([name]) => OWN_KINDS.includes(file.kind) || !NOT_FOR_PROJECTS.test(name))
        .map(([name, value]) => [name, { value: asVariable(value), place: placeIn(file, ['env', name]) }]),
    );
  return Object.fromEntries(variables);
}

export function hookSettingsOf({ launch, files }: Context): Pick<Setup, 'forManagedHooks' | 'forOtherHooks'> {
  const envFrom = (kinds: SettingsKind[]): Record<string, string> => ({
    ...readState(launch.machine).env,
    ...Object.fromEntries(Object.entries(settingsEnvOf(files, kinds)).map(([name, { value }]) => [name, value])),
  });
  const forOtherHooks: HookSettings = {
    env: envFrom(ALL_KINDS),
    allowedUrls: mergedList(files, 'allowedHttpHookUrls'),
    allowedEnvVars: mergedList(files, 'httpHookAllowedEnvVars'),
  };
  if (!supports(launch.version, 'managedHooksShielded')) return { forOtherHooks, forManagedHooks: forOtherHooks };
  // Only a managed list limits managed hooks, though other files can still widen it.
  const managed = files.filter(({ kind }) => kind === 'managed');
  const forManagedHooks: HookSettings = {
    env: envFrom(OWN_KINDS),
    allowedUrls: mergedList(managed, 'allowedHttpHookUrls') && forOtherHooks.allowedUrls,
    allowedEnvVars: mergedList(managed, 'httpHookAllowedEnvVars') && forOtherHooks.allowedEnvVars,
  };
  return { forOtherHooks, forManagedHooks };
}

function mergedList(files: SettingsFile[], key: string): string[] | null {
  const lists = files.map(({ settings }) => settings[key]).filter(Array.isArray);
  return lists.length ? lists.flatMap(textsIn) : null;
}
