import { dirname } from 'node:path';
import { settingsEnvOf } from './hook-settings.ts';
import { stateFile } from './machine.ts';
import { type Found, problemAt, withhold } from './problems.ts';
import { type Context, decidingFile, OWN_KINDS } from './settings.ts';
import type { SettingsFile } from './settings-file.ts';
import { readState } from './state-file.ts';
import type { Hook, LoadProblem, Source } from './types.ts';
import { asList, asObject, isObject } from './values.ts';
import { compareVersions, supports, versionIn } from './versions.ts';

interface Switch {
  problem: LoadProblem;
  stops(hook: Hook): boolean;
}

/** Marks the hooks that `disableAllHooks` and its kin turn off. */
export function applySwitches(found: Found, context: Context): Found {
  const switches = [disableAll(context), managedOnly(context), pluginOnly(context), ...reducedModes(context)];
  return switches.reduce((result, each) => (each ? withhold(result, each.problem, each.stops) : result), found);
}

/** Reasons for Claude Code to exit at start, other than a managed file that it cannot use. */
export function refusals({ launch, files, reader }: Context): LoadProblem[] {
  const { machine, version } = launch;
  const problems: LoadProblem[] = [];
  const { damage } = readState(machine);
  // Claude Code rewrites this file all the time, so it is watched only while it is the trouble.
  if (damage) reader.consulted.add(stateFile(machine));
  if (damage === 'corrupt' || (damage === 'empty' && !supports(version, 'emptyStateFile'))) {
    const cause = `The file is ${damage === 'empty' ? 'empty' : 'not valid JSON'}. Claude Code exits at start because of it.`;
    const remedy = 'Restore it from the "backups" folder of Claude Code, or correct it.';
    problems.push({
      code: 'refuses-to-start',
      place: { file: stateFile(machine), line: null },
      path: null,
      cause,
      remedy,
    });
  }
  for (const [key, excluded] of [
    ['requiredMinimumVersion', -1],
    ['requiredMaximumVersion', 1],
  ] as const) {
    const file = decidingFile(files, key, ['managed']);
    const limit = versionIn(file?.settings[key]);
    if (!file || !limit || !version || compareVersions(version, limit) !== excluded) continue;
    const cause = `The managed setting "${key}" is ${limit}, so Claude Code ${version} exits at start.`;
    problems.push(
      problemAt('refuses-to-start', file.document, [key], cause, 'Install a version that the policy allows.'),
    );
  }
  return problems;
}

/** Managed settings read any value that they cannot understand as the stricter one. */
export function managedOnlyFile(files: SettingsFile[]): SettingsFile | undefined {
  const valueIn = ({ document }: SettingsFile): unknown => asObject(document.value).allowManagedHooksOnly ?? null;
  const file = files.findLast((each) => each.kind === 'managed' && valueIn(each) !== null);
  return file && valueIn(file) !== false && valueIn(file) !== 'false' ? file : undefined;
}

function disableAll({ launch, files }: Context): Switch | null {
  let file = decidingFile(files, 'disableAllHooks');
  if (file?.kind === 'project' && !file.settings.disableAllHooks && supports(launch.version, 'userDisableBeatsProject'))
    file = decidingFile(files, 'disableAllHooks', ['user']);
  if (!file?.settings.disableAllHooks) return null;
  const isManaged = file.kind === 'managed';
  const cause = `"disableAllHooks" is true in the ${file.kind} settings, which turns off every hook${isManaged ? '' : ' but managed ones'}.`;
  return {
    problem: problemAt(
      'switched-off',
      file.document,
      ['disableAllHooks'],
      cause,
      'Remove "disableAllHooks" from that file.',
    ),
    stops: (hook) => isManaged || !isPolicy(hook, files),
  };
}

function managedOnly({ files }: Context): Switch | null {
  const file = managedOnlyFile(files);
  if (!file) return null;
  const cause = 'The managed setting "allowManagedHooksOnly" lets only managed hooks run.';
  const remedy = 'Ask your administrator to add this hook to the managed settings.';
  return {
    problem: problemAt('switched-off', file.document, ['allowManagedHooksOnly'], cause, remedy),
    stops: (hook) => !isPolicy(hook, files),
  };
}

function pluginOnly({ files }: Context): Switch | null {
  const key = 'strictPluginOnlyCustomization';
  const file = files.findLast(({ kind, settings }) => kind === 'managed' && asList(settings[key]).includes('hooks'));
  const whole = decidingFile(files, key, ['managed']);
  const deciding = whole?.settings[key] === true ? whole : whole?.settings[key] === false ? undefined : file;
  if (!deciding) return null;
  const cause = `The managed setting "${key}" lets only managed hooks and those of marketplace plugins run.`;
  const remedy = 'Move the hook into a plugin, or ask your administrator to add it to the managed settings.';
  return {
    problem: problemAt('switched-off', deciding.document, [key], cause, remedy),
    stops: ({ source }) => source.kind !== 'managed' && !isFromMarketplace(source),
  };
}

/** A skill of the user's own is its own root. */
function isFromMarketplace({ kind, name, file, pluginRoot }: Source): boolean {
  return kind === 'plugin' ? !name?.endsWith('@skills-dir') : pluginRoot !== null && pluginRoot !== dirname(file);
}

function reducedModes({ launch, files }: Context): (Switch | null)[] {
  const settingsEnv = settingsEnvOf(files, OWN_KINDS);
  const sparesPlugins = supports(launch.version, 'managedPluginsInSafeMode');
  return ['CLAUDE_CODE_SIMPLE', 'CLAUDE_CODE_SAFE_MODE'].map((name) => {
    const setting = settingsEnv[name];
    if (!/^(1|true|yes|on)$/i.test((setting?.value ?? launch.machine.env[name] ?? '').trim())) return null;
    const where = setting ? 'the "env" of the settings' : 'the environment that Claude Code starts in';
    return {
      problem: {
        code: 'switched-off',
        place: setting?.place ?? { file: launch.project, line: null },
        path: setting ? ['env', name] : null,
        cause: `${name} is set in ${where}, which turns off every hook but managed ones.`,
        remedy: `Remove ${name} from ${where}.`,
      },
      stops: (hook) => (sparesPlugins ? !isPolicy(hook, files) : hook.source.kind !== 'managed'),
    };
  });
}

/** A managed hook, or one from a plugin that managed settings turn on. */
function isPolicy({ source }: Hook, files: SettingsFile[]): boolean {
  const enables = ({ kind, settings }: SettingsFile): boolean =>
    kind === 'managed' && isObject(settings.enabledPlugins) && settings.enabledPlugins[source.name ?? ''] === true;
  return source.kind === 'managed' || (source.kind === 'plugin' && files.some(enables));
}
