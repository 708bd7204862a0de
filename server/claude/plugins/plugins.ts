import { basename, delimiter, join, resolve } from 'node:path';
import { whyUntrusted } from '../agents-and-skills.ts';
import { realPathOf } from '../disk.ts';
import { settingsEnvOf } from '../hook-settings.ts';
import { type Found, loseAll, problemAt, together } from '../problems.ts';
import { type Context, OWN_KINDS } from '../settings.ts';
import type { SettingsFile } from '../settings-file.ts';
import type { LoadProblem, Setup } from '../types.ts';
import { asList, asObject, asText, type JsonObject } from '../values.ts';
import { installRecords, type Located, locatePlugin } from './marketplace.ts';
import { whyBarred } from './marketplace-policy.ts';
import { manifestOf, type Plugin, pluginHooks } from './plugin-hooks.ts';

/** The hooks of every plugin that is installed or that settings name. Those merely on offer are left out. */
export function allPluginHooks(context: Context): Found {
  const named = context.files.flatMap(({ document }) => Object.keys(asObject(asObject(document.value).enabledPlugins)));
  const forEveryProject = Object.entries(installRecords(context) ?? {})
    .filter(([, records]) => asList(records).some((record) => asObject(record).scope === 'user'))
    .map(([id]) => id);
  const ids = [...new Set([...named, ...forEveryProject])].filter((id) =>
    /^[^@/]+@(?!skills-dir$|inline$)[^@/]+$/.test(id),
  );
  const listed = ids.map((id) => {
    const located = locatePlugin(context, id);
    return { ...located, problem: (located.plugin && whyOff(context, located.plugin, false)) ?? located.problem };
  });
  const all = [...namedInEnvironment(context), ...listed, ...inSkillsFolders(context)];
  const running = all.flatMap(({ plugin, problem }) => (plugin && !problem ? [plugin] : []));
  return together(
    all.flatMap(({ plugin, problem }) => {
      if (!plugin) return [];
      const found = pluginHooks(context, plugin);
      const obstacle = problem ?? whyDisplaced(plugin, running) ?? whyIncomplete(context, plugin, running);
      return !obstacle ? [found] : found.hooks.length ? [loseAll(found, obstacle)] : [];
    }),
  );
}

/** Saved `userConfig` values, by plugin id. A project cannot set them. */
export function pluginOptionsOf(files: SettingsFile[]): Setup['pluginOptions'] {
  const options = new Map<string, JsonObject>();
  for (const { settings } of files.filter(({ kind }) => OWN_KINDS.includes(kind))) {
    for (const [id, config] of Object.entries(asObject(settings.pluginConfigs)))
      options.set(id, { ...options.get(id), ...asObject(asObject(config).options) });
  }
  return options;
}

function whyOff({ files }: Context, { id, root }: Plugin, onByDefault: boolean): LoadProblem | null {
  const entryIn = (settings: unknown): unknown => asObject(asObject(settings).enabledPlugins)[id];
  const deciding = files.findLast(({ settings }) => entryIn(settings) !== undefined);
  if (deciding ? entryIn(deciding.settings) === true : onByDefault) return null;
  const dropped = files.findLast((file) => file.dropped && entryIn(file.document.value) === true)?.dropped;
  if (dropped && !deciding) return dropped;
  const remedy = `Turn it on with "claude plugin enable ${id}".`;
  if (deciding)
    return problemAt(
      'plugin-disabled',
      deciding.document,
      ['enabledPlugins', id],
      `The plugin ${id} is turned off.`,
      remedy,
    );
  return {
    code: 'plugin-disabled',
    place: { file: root, line: null },
    path: null,
    cause: `The plugin ${id} is not turned on.`,
    remedy,
  };
}

function namedInEnvironment(context: Context): Located[] {
  const { machine, project } = context.launch;
  const folders =
    settingsEnvOf(context.files).CLAUDE_CODE_PLUGIN_DIRS?.value ?? machine.env.CLAUDE_CODE_PLUGIN_DIRS ?? '';
  return folders
    .split(delimiter)
    .filter(Boolean)
    .map((folder) => unlisted(context, resolve(project, folder), 'inline'));
}

function inSkillsFolders(context: Context): Located[] {
  const own = join(context.launch.machine.configDir, 'skills');
  const inProject = join(context.launch.project, '.claude/skills');
  return (realPathOf(own) === realPathOf(inProject) ? [own] : [own, inProject]).flatMap((folder) =>
    context.reader
      .list(folder)
      .map((name) => join(folder, name))
      .filter((root) => manifestOf(context, root))
      .map((root) => {
        const { plugin, problem } = unlisted(context, root, 'skills-dir');
        const barred = whyBarred(context.files, 'skills-dir', { source: 'skills-dir' });
        return { plugin, problem: problem ?? barred ?? (folder === own ? null : whyUntrusted(context, root)) };
      }),
  );
}

/** A plugin that comes from no marketplace is on unless something says otherwise. */
function unlisted(context: Context, root: string, origin: string): Located {
  const { name, defaultEnabled } = asObject(manifestOf(context, root)?.value);
  const plugin: Plugin = { id: `${asText(name) ?? basename(root)}@${origin}`, root, listing: null };
  return { plugin, problem: whyOff(context, plugin, defaultEnabled !== false) };
}

/** A plugin in a skills folder gives way to any earlier one of its name. */
function whyDisplaced(plugin: Plugin, running: Plugin[]): LoadProblem | null {
  const first = running.find((other) => nameOf(other.id) === nameOf(plugin.id));
  if (!first || first === plugin || !plugin.id.endsWith('@skills-dir')) return null;
  const cause = `The plugin ${first.id} has the same name, and Claude Code loads that one instead.`;
  return {
    code: 'plugin-broken',
    place: { file: plugin.root, line: null },
    path: null,
    cause,
    remedy: 'Rename one of the two.',
  };
}

function whyIncomplete(context: Context, plugin: Plugin, running: Plugin[]): LoadProblem | null {
  const manifest = manifestOf(context, plugin.root);
  const missing = asList(asObject(manifest?.value).dependencies)
    .map((needed) => nameOf(asText(needed) ?? asText(asObject(needed).name) ?? ''))
    .find((name) => !running.some(({ id }) => nameOf(id) === name));
  if (!manifest || !missing) return null;
  const cause = `The plugin ${plugin.id} depends on "${missing}", which is not turned on, so it does not load.`;
  return problemAt('plugin-broken', manifest, ['dependencies'], cause, `Install and enable "${missing}".`);
}

function nameOf(id: string): string {
  return id.split('@')[0] ?? id;
}
