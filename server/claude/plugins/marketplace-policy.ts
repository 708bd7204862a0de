import { problemAt } from '../problems.ts';
import type { SettingsFile } from '../settings-file.ts';
import { SOURCE_KEYS } from '../settings-schema.ts';
import type { LoadProblem } from '../types.ts';
import { asList, asObject, asText, type JsonObject, matchesWildcards } from '../values.ts';

/** Why managed settings keep out the plugins that come from this source, if they do. */
export function whyBarred(files: SettingsFile[], marketplace: string, source: JsonObject): LoadProblem | null {
  const setting = (key: string): SettingsFile[] =>
    files.filter(({ kind, settings }) => kind === 'managed' && Array.isArray(settings[key]));
  const names = (key: string, file: SettingsFile): boolean =>
    asList(file.settings[key]).some((rule) => covers(asObject(rule), source));
  const barred = (file: SettingsFile, key: string, verb: string): LoadProblem => {
    const cause = `The managed setting "${key}" ${verb} plugins from "${marketplace}".`;
    return problemAt('switched-off', file.document, [key], cause, 'Ask your administrator to allow that marketplace.');
  };
  const blocker = setting('blockedMarketplaces').find((file) => names('blockedMarketplaces', file));
  if (blocker) return barred(blocker, 'blockedMarketplaces', 'keeps out');
  const lists = ['strictKnownMarketplaces', 'allowedMarketplaces'].flatMap((key) =>
    setting(key).map((file) => ({ key, file })),
  );
  const [first] = lists;
  return first && !lists.some(({ key, file }) => names(key, file))
    ? barred(first.file, first.key, 'does not allow')
    : null;
}

function covers(rule: JsonObject, source: JsonObject): boolean {
  if (rule.source === 'pathPattern') return !source.url && !source.repo && finds(rule.pathPattern, source.path);
  if (rule.source === 'hostPattern') return finds(rule.hostPattern, hostOf(source));
  if (rule.source !== source.source) return false;
  const key = SOURCE_KEYS[String(rule.source)];
  const sameRef = rule.ref === undefined || rule.ref === source.ref;
  if (key === 'repo') return sameRef && matchesWildcards(asText(rule.repo) ?? '', asText(source.repo) ?? '');
  return sameRef && (!key || rule[key] === source[key]);
}

function hostOf({ source, url }: JsonObject): string | undefined {
  return source === 'github' ? 'github.com' : /^(?:[\w+]+:\/\/)?(?:[^@/]+@)?([^:/]+)/.exec(asText(url) ?? '')?.[1];
}

function finds(pattern: unknown, text: unknown): boolean {
  try {
    return typeof text === 'string' && new RegExp(String(pattern)).test(text);
  } catch {
    return false;
  }
}
