import { dirname, join, resolve } from 'node:path';
import { whyUntrusted } from '../agents-and-skills.ts';
import { statOf } from '../disk.ts';
import type { Document } from '../document.ts';
import { pluginsFolder } from '../machine.ts';
import { describeMistake } from '../mistakes.ts';
import { type Context, OWN_KINDS } from '../settings.ts';
import type { LoadProblem } from '../types.ts';
import { asList, asObject, asText, type JsonObject } from '../values.ts';
import { supports } from '../versions.ts';
import { whyBarred } from './marketplace-policy.ts';
import { manifestOf, type Plugin } from './plugin-hooks.ts';
import { fileMistake } from './schemas.ts';

/** With a problem, `plugin` is whatever copy is left, so that its hooks can still be listed. */
export interface Located {
  plugin: Plugin | null;
  problem: LoadProblem | null;
}

interface Marketplace {
  source: JsonObject;
  /** Its folder, or its catalogue file. */
  location: string;
}

/** The records in `installed_plugins.json`, by plugin id; null if the file is there but cannot be parsed. */
export function installRecords({ reader, launch }: Context): JsonObject | null {
  const document = reader.read(join(pluginsFolder(launch.machine), 'installed_plugins.json'));
  return document?.flaw ? null : asObject(asObject(document?.value).plugins);
}

/** Finds the folder that Claude Code runs the plugin `name@marketplace` from. */
export function locatePlugin(context: Context, id: string): Located {
  const [name = '', marketName = ''] = id.split('@');
  const folder = pluginsFolder(context.launch.machine);
  const cache = join(folder, 'cache', marketName, name);
  const records = [installRecords(context)?.[id] ?? []].flat().map(asObject);
  const lost = (file: string, cause: string, remedy: string, ...copies: (string | null)[]): Located => {
    const cached = context.reader
      .list(cache)
      .reverse()
      .map((version) => join(cache, version));
    const candidates = [...records.map(({ installPath }) => asText(installPath)), ...copies, ...cached];
    const root = candidates.find((path) => path && statOf(path)?.isDirectory());
    return {
      plugin: root ? { id, root: resolve(root), listing: null } : null,
      problem: {
        code: 'plugin-broken',
        place: { file, line: null },
        path: null,
        cause: `${cause} So the plugin ${id} does not load.`,
        remedy,
      },
    };
  };

  const addAgain = 'Add the marketplace again with "claude plugin marketplace add".';
  const knownFile = join(folder, 'known_marketplaces.json');
  const market = findMarketplace(context, marketName, knownFile);
  if (typeof market === 'string') return lost(knownFile, market, addAgain);
  const isFile = statOf(market.location)?.isFile();
  const catalogueFile = isFile ? market.location : join(market.location, '.claude-plugin/marketplace.json');
  const catalogue = context.reader.read(catalogueFile);
  if (!catalogue)
    return lost(catalogueFile, `The marketplace "${marketName}" is no longer at ${market.location}.`, addAgain);

  const entries = asList(asObject(catalogue.value).plugins).map(asObject);
  const index = entries.findIndex((each) => each.name === name);
  const entry = entries[index];
  const inMarketplace = entry ? sourceFolder(catalogue, entry) : null;
  const damage = damageOf(catalogue, 'catalogue');
  if (damage) return lost(catalogueFile, damage, 'Correct that file, or update the marketplace.', inMarketplace);
  if (!entry)
    return lost(
      catalogueFile,
      `The marketplace "${marketName}" no longer lists "${name}".`,
      'List it again, or install it from elsewhere.',
    );
  if (typeof entry.source === 'string' && !inMarketplace) {
    const guess = resolve(dirname(catalogueFile), '..', entry.source);
    return lost(
      catalogueFile,
      `Its "source" is "${entry.source}".`,
      'Make it a path that starts with "./" and has no "..".',
      guess,
    );
  }

  const inPlace = inMarketplace && ['directory', 'file'].includes(String(market.source.source));
  const root = inPlace
    ? inMarketplace
    : (installedRoot(context, records) ?? unrecordedRoot(context, id, cache, entry, inMarketplace));
  const install = `Run "claude plugin install ${id}".`;
  if (!root)
    return lost(
      join(folder, 'installed_plugins.json'),
      'It is not installed for this project.',
      install,
      inMarketplace,
    );
  if (!context.reader.isFolder(root)) return lost(root, `Its folder ${root} is gone.`, install, inMarketplace);
  const listing = { document: catalogue, path: ['plugins', index], entry };
  return { plugin: { id, root, listing }, problem: whyBarred(context.files, marketName, market.source) };
}

/** The marketplace, or a sentence on why Claude Code does not find it. */
function findMarketplace(context: Context, name: string, knownFile: string): Marketplace | string {
  const known = context.reader.read(knownFile);
  const damage = known && damageOf(known, 'known');
  if (damage) return damage;
  const { source, installLocation } = asObject(asObject(known?.value)[name]);
  if (typeof installLocation === 'string') return { source: asObject(source), location: installLocation };
  // A marketplace in a local folder needs no more than a mention in settings that can be trusted.
  for (const { kind, settings, document } of context.files.toReversed()) {
    const declared = asObject(settings.extraKnownMarketplaces ?? settings.additionalMarketplaces);
    const local = asObject(asObject(declared[name]).source);
    if (!['directory', 'file'].includes(String(local.source)) || typeof local.path !== 'string') continue;
    if (OWN_KINDS.includes(kind) || !whyUntrusted(context, document.file))
      return { source: local, location: resolve(context.repository?.mainRoot ?? context.launch.project, local.path) };
  }
  return `Claude Code has no record of a marketplace "${name}".`;
}

function damageOf(document: Document, kind: 'catalogue' | 'known'): string | null {
  if (document.flaw) return `${document.file} ${document.flaw.what}.`;
  const mistake = fileMistake(kind, document.value);
  return mistake && `In ${document.file}, ${describeMistake(mistake)}`;
}

/** The plugin's folder inside the marketplace, if it has one. */
function sourceFolder(catalogue: Document, { source }: JsonObject): string | null {
  if (typeof source !== 'string' || source.split('/').includes('..')) return null;
  const base =
    source === '.' || source.startsWith('./') ? '.' : asText(asObject(asObject(catalogue.value).metadata).pluginRoot);
  return base === null ? null : resolve(dirname(catalogue.file), '..', base, source);
}

function installedRoot({ launch, repository }: Context, records: JsonObject[]): string | null {
  const here = [launch.project, repository?.root ?? launch.project, repository?.mainRoot ?? launch.project];
  const record = records.find(
    ({ scope, projectPath }) => (scope !== 'project' && scope !== 'local') || here.includes(String(projectPath)),
  );
  const path = asText(record?.installPath);
  return path && resolve(path);
}

/** Newer versions use the cached copy of the listed version even when nothing records it. */
function unrecordedRoot(
  context: Context,
  id: string,
  cache: string,
  entry: JsonObject,
  inMarketplace: string | null,
): string | null {
  const records = installRecords(context);
  if (!records || id in records || !supports(context.launch.version, 'pluginCacheWithoutRecord')) return null;
  const manifest = inMarketplace ? manifestOf(context, inMarketplace) : null;
  const version = asText(asObject(manifest?.value).version ?? entry.version) ?? context.reader.list(cache).at(-1);
  return version && context.reader.isFolder(join(cache, version)) ? join(cache, version) : null;
}
