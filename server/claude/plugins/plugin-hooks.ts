import { join, resolve } from 'node:path';
import { pluginFrontMatterHooks } from '../agents-and-skills.ts';
import type { Document, Flaw } from '../document.ts';
import { type EventMap, readEventMap } from '../event-map.ts';
import { misplacedHooks, strayGuardMistake } from '../misplaced.ts';
import type { Mistake } from '../mistakes.ts';
import { type Found, flawProblem, loseAll, mistakeProblem, problemAt, together, withhold } from '../problems.ts';
import type { Context } from '../settings.ts';
import type { JsonPath, LoadProblem, Source } from '../types.ts';
import { asObject, isObject, type JsonObject } from '../values.ts';
import { itemsOf, writtenHooks } from '../written-hooks.ts';
import { modHooks } from './mods.ts';
import { catalogueEntryMistake, fileMistake, manifestMistake } from './schemas.ts';

export interface Plugin {
  /** `name@marketplace`. */
  id: string;
  root: string;
  /** Its entry in a marketplace's catalogue. */
  listing: { document: Document; path: JsonPath; entry: JsonObject } | null;
}

const NO_PLUGIN = 'Claude Code does not load the plugin.';
const NO_HOOKS = 'Claude Code loads none of the hooks in this file.';
const COMPONENTS = ['hooks', 'commands', 'agents', 'skills', 'outputStyles'];

export function manifestOf({ reader }: Context, root: string): Document | null {
  return reader.read(join(root, '.claude-plugin/plugin.json'));
}

/** The hooks that a plugin brings, if it is turned on. */
export function pluginHooks(context: Context, plugin: Plugin): Found {
  const manifest = manifestOf(context, plugin.root);
  const declared = itemsOf(asObject(manifest?.value).hooks ?? [], ['hooks']);
  const named = declared.flatMap(([item]) => (typeof item === 'string' ? resolve(plugin.root, item) : []));
  const files = [...new Set([join(plugin.root, 'hooks/hooks.json'), ...named])];
  const inline = manifest
    ? declared.filter(([item]) => isObject(item)).map(([item, at]) => inlineHooks(context, plugin, manifest, item, at))
    : [];
  const own = together([...files.map((file) => hooksFile(context, plugin, file)), ...inline]);
  const listed = listedHooks(context, plugin, own);
  const unread = own.hooks.length ? [] : unreadFiles(context, plugin);
  const found = together([listed, ...unread, pluginFrontMatterHooks(context, plugin.root)]);
  if (!found.hooks.length) return { hooks: [], problems: own.problems };

  const inlineMistake = inline.find(({ fatal }) => fatal)?.fatal ?? null;
  const problem = manifestProblem(context, manifest, inlineMistake) ?? listingProblem(plugin, manifest, listed.fatal);
  return problem ? loseAll(found, problem) : found;
}

function sourceFor({ id, root }: Plugin, file: string): Source {
  return { kind: 'plugin', file, name: id, pluginRoot: root };
}

function hooksFile({ reader, launch }: Context, plugin: Plugin, file: string): Found {
  const document = reader.read(file);
  if (!document) return { hooks: [], problems: [] };
  const source = sourceFor(plugin, file);
  const written = asObject(document.value);
  const events = readEventMap(document, written.hooks, ['hooks'], source, launch.version);
  const found = together([
    events,
    misplacedHooks(document, source),
    { hooks: modHooks(reader, document, source), problems: [] },
  ]);
  if (!file.startsWith(`${plugin.root}/`)) {
    const cause = "The file lies outside the plugin's folder, so Claude Code does not read it.";
    return loseAll(found, problemAt('plugin-broken', document, null, cause, 'Move it into the plugin.'));
  }
  const flaw = flawOf(document, ['utf-8']);
  if (flaw) return loseAll(found, flawProblem(file, flaw, NO_HOOKS));
  const mistake =
    events.fatal ?? strayGuardMistake(written, launch.version) ?? fileMistake('hooksFile', document.value);
  return mistake ? loseAll(found, mistakeProblem('file-invalid', document, mistake, NO_HOOKS)) : found;
}

function inlineHooks({ launch }: Context, plugin: Plugin, document: Document, events: unknown, at: JsonPath): EventMap {
  const source = sourceFor(plugin, document.file);
  const map = readEventMap(document, events, at, source, launch.version);
  const wrapped = writtenHooks(asObject(events).hooks, [...at, 'hooks'], source, document);
  return { ...map, hooks: [...map.hooks, ...wrapped] };
}

/** A catalogue's hooks take the place of the plugin's own, event by event. */
function listedHooks(context: Context, plugin: Plugin, own: Found): EventMap {
  if (!plugin.listing?.entry.hooks) return { ...own, fatal: null };
  const { document, path, entry } = plugin.listing;
  const at = [...path, 'hooks'];
  const maps = itemsOf(entry.hooks, at).filter(([item]) => isObject(item));
  const listed = maps.map(([item, itemPath]) => inlineHooks(context, plugin, document, item, itemPath));
  const events = maps.flatMap(([item]) => Object.keys(asObject(item)));
  const cause =
    "The marketplace's entry for this plugin has hooks for the same event, and those replace the plugin's own.";
  const replaced = problemAt(
    'duplicate-key',
    document,
    at,
    cause,
    'Keep the hooks for that event in one of the two places.',
  );
  const copies = together(listed).hooks.map(({ event, command }) => `${event} ${command}`);
  const rest = { ...own, hooks: own.hooks.filter(({ event, command }) => !copies.includes(`${event} ${command}`)) };
  return {
    ...together([withhold(rest, replaced, ({ event }) => events.includes(event)), ...listed]),
    fatal: listed.find(({ fatal }) => fatal)?.fatal ?? null,
  };
}

function unreadFiles(context: Context, plugin: Plugin): Found[] {
  return ['.claude-plugin/hooks/hooks.json', '.claude-plugin/hooks.json', 'hooks.json'].map((name) => {
    const file = join(plugin.root, name);
    const cause = `Claude Code does not look for a plugin's hooks in ${name}.`;
    const remedy = "Move the file to hooks/hooks.json in the plugin's folder.";
    const { hooks } = hooksFile(context, plugin, file);
    return hooks.length
      ? loseAll({ hooks }, { code: 'never-read', place: { file, line: null }, path: null, cause, remedy })
      : { hooks, problems: [] };
  });
}

function manifestProblem(
  { launch }: Context,
  manifest: Document | null,
  inlineMistake: Mistake | null,
): LoadProblem | null {
  if (!manifest) return null;
  const flaw = flawOf(manifest, ['utf-8', 'utf-8-bom']);
  if (flaw) return { ...flawProblem(manifest.file, flaw, NO_PLUGIN), code: 'plugin-broken' };
  const mistake = inlineMistake ?? manifestMistake(manifest.value, launch.version);
  return mistake && mistakeProblem('plugin-broken', manifest, mistake, NO_PLUGIN);
}

function listingProblem(
  { listing }: Plugin,
  manifest: Document | null,
  hooksMistake: Mistake | null,
): LoadProblem | null {
  if (!listing) return null;
  const { document, path, entry } = listing;
  const mistake = hooksMistake ?? catalogueEntryMistake(entry, path);
  if (mistake) return mistakeProblem('plugin-broken', document, mistake, NO_PLUGIN);
  const component = COMPONENTS.find((key) => entry[key] !== undefined && (key !== 'hooks' || isObject(entry.hooks)));
  if (!manifest || entry.strict !== false || !component) return null;
  const cause = `The marketplace's entry has "strict": false and its own "${component}", yet the plugin has a manifest. ${NO_PLUGIN}`;
  return problemAt('plugin-broken', document, [...path, 'strict'], cause, 'Remove "strict": false from the entry.');
}

/** A plugin's files are read in fewer encodings than settings are. */
function flawOf({ flaw, encoding }: Document, accepted: Document['encoding'][]): Flaw | null {
  if (flaw || accepted.includes(encoding)) return flaw;
  const what = encoding === 'utf-8-bom' ? 'starts with a byte order mark' : 'is saved as UTF-16';
  return { code: 'file-unreadable', line: 1, what, remedy: 'Save it as UTF-8 with no byte order mark.' };
}
