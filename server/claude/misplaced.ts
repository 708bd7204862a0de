// Hooks that stand where Claude Code does not look for them. If they may be guards, it rejects the whole file.
import type { Document } from './document.ts';
import { eventInfo, eventMeantBy, knowsEvent } from './events.ts';
import { describePath, type Mistake } from './mistakes.ts';
import { type Found, problemAt, together, withhold } from './problems.ts';
import type { JsonPath, Source } from './types.ts';
import { asList, asObject, isObject, type JsonObject } from './values.ts';
import { itemsOf, writtenHooks } from './written-hooks.ts';

/** Settings whose keys are the user's own names, and so are not searched. */
const FREE_FORM = ['env', 'mcpServers', 'managedMcpServers', 'pluginConfigs', 'enabledPlugins', 'skillOverrides'];
const MAX_DEPTH = 4;

/** Hooks under event names at the top of a file, or under a second or misspelt `hooks`. */
export function misplacedHooks(document: Document, source: Source): Found {
  const top = asObject(document.value);
  const wrappers = Object.keys(top).filter((key) => key !== 'hooks' && /^hooks?$/i.test(key));
  const places: [unknown, JsonPath][] = [
    [top, []],
    [asObject(top.hooks).hooks, ['hooks', 'hooks']],
    [asObject(top.permissions).hooks, ['permissions', 'hooks']],
    ...wrappers.map((key): [unknown, JsonPath] => [top[key], [key]]),
    ...itemsOf(asList(top.hooks), ['hooks']),
  ];
  const parts = places.flatMap(([events, at]) =>
    Object.entries(asObject(events))
      .filter(([key, groups]) => typeof groups === 'object' && eventMeantBy(key))
      .map(([event, groups]) => {
        const where = at.length ? `under ${describePath(at)}` : 'at the top of the file';
        const cause = `"${event}" stands ${where}, where Claude Code does not look for hooks.`;
        const remedy = `Move "${event}" directly inside a top-level "hooks" object.`;
        const hooks = writtenHooks({ [event]: groups }, at, source, document);
        return withhold({ hooks, problems: [] }, problemAt('never-read', document, [...at, event], cause, remedy));
      }),
  );
  return together(parts);
}

/** Something outside `hooks` that looks like a guard. */
export function strayGuardMistake(file: JsonObject, version: string | null): Mistake | null {
  const others = Object.entries(file).filter(([key]) => key !== 'hooks' && !FREE_FORM.includes(key));
  return asMistake(findGuard(Object.fromEntries(others), [], version, true, 0));
}

/** Something that looks like a guard inside a map of events, but not in a guard's place. */
export function buriedGuardMistake(events: unknown, at: JsonPath, version: string | null): Mistake | null {
  if (Array.isArray(events) ? events.some(isObject) : isGroup(events))
    return { path: at, found: events, expected: 'an object that maps event names to lists of matcher groups' };
  for (const [event, value] of Object.entries(asObject(events))) {
    const groupsCount = !knowsEvent(version, event) && !Array.isArray(value);
    const path = findGuard(value, [...at, event], version, groupsCount, 1);
    if (path) return asMistake(path);
  }
  return null;
}

function findGuard(
  value: unknown,
  path: JsonPath,
  version: string | null,
  groupsCount: boolean,
  depth: number,
): JsonPath | null {
  if (typeof value !== 'object' || value === null || depth > MAX_DEPTH) return null;
  if (groupsCount && isGroup(value)) return path;
  for (const [key, child] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
    const event = typeof key === 'string' ? eventInfo(key) : undefined;
    const isEmpty = child === null || (Array.isArray(child) && !child.length);
    if (event?.strict && knowsEvent(version, String(key)) && !isEmpty) return [...path, key];
    const counts = groupsCount && !knowsEvent(version, String(key));
    const found = findGuard(child, [...path, key], version, counts, depth + 1);
    if (found) return found;
  }
  return null;
}

function isGroup(value: unknown): boolean {
  return asList(asObject(value).hooks).length > 0;
}

function asMistake(path: JsonPath | null): Mistake | null {
  if (!path) return null;
  const cause = `${describePath(path)} looks like a guard, but is not directly inside the top-level "hooks" object.`;
  return {
    path,
    found: undefined,
    expected: '',
    wording: { cause, remedy: 'Move it into "hooks", or out of this file.' },
  };
}
