import type { Document } from './document.ts';
import { eventInfo, eventMeantBy, knowsEvent } from './events.ts';
import { groupMistake, handlerMistake } from './hook-schema.ts';
import { buriedGuardMistake } from './misplaced.ts';
import type { Mistake } from './mistakes.ts';
import { type Found, loseAll, mistakeProblem, problemAt, together, withhold } from './problems.ts';
import type { JsonPath, LoadProblem, Source } from './types.ts';
import { asObject, isObject } from './values.ts';
import { firstVersionWith } from './versions.ts';
import { itemsOf, writtenHooks } from './written-hooks.ts';

export interface EventMap extends Found {
  /** An invalid entry under a strict event. What else it takes down depends on the kind of file. */
  fatal: Mistake | null;
}

/** A mistake, and the part of the file that is skipped for it. */
interface Skip {
  mistake: Mistake;
  scope: JsonPath;
}

/** Reads the map of events at `at`, and marks what Claude Code skips in it. */
export function readEventMap(
  document: Document,
  events: unknown,
  at: JsonPath,
  source: Source,
  version: string | null,
): EventMap {
  let found: Found = { hooks: writtenHooks(events, at, source, document), problems: [] };
  let fatal = buriedGuardMistake(events, at, version);
  const skip = (problem: LoadProblem, scope: JsonPath): void => {
    found = withhold(found, problem, ({ path }) => scope.every((key, index) => path[index] === key));
  };
  for (const [event, groups] of Object.entries(asObject(events))) {
    const path = [...at, event];
    if (!knowsEvent(version, event)) {
      skip(unknownEvent(document, path, event, version), path);
      continue;
    }
    for (const { mistake, scope } of skipsIn(groups, path, version)) {
      if (eventInfo(event)?.strict) fatal ??= mistake;
      else skip(mistakeProblem('entry-invalid', document, mistake, 'Claude Code skips that entry.'), scope);
    }
  }
  return { ...(at.length === 1 ? together([found, hiddenHooks(document, source)]) : found), fatal };
}

function skipsIn(groups: unknown, path: JsonPath, version: string | null): Skip[] {
  if (groups === null) return [];
  if (!Array.isArray(groups))
    return [{ mistake: { path, found: groups, expected: 'a list of matcher groups' }, scope: path }];
  return itemsOf(groups, path).flatMap(([group, scope]) => {
    const mistake = groupMistake(group, scope);
    if (mistake) return [{ mistake, scope }];
    return itemsOf(asObject(group).hooks, [...scope, 'hooks']).flatMap(([entry, entryPath]) => {
      const entryMistake = handlerMistake(entry, entryPath, version);
      return entryMistake ? [{ mistake: entryMistake, scope: entryPath }] : [];
    });
  });
}

function unknownEvent(document: Document, path: JsonPath, event: string, version: string | null): LoadProblem {
  const needs = eventInfo(event)?.needs;
  const meant = eventMeantBy(event);
  const [cause, remedy] = needs
    ? [
        `Claude Code ${version} does not have the event "${event}" yet.`,
        `Update Claude Code to ${firstVersionWith(needs)} or later.`,
      ]
    : [
        `"${event}" is not an event that Claude Code knows, so it skips the hooks under it.`,
        meant ? `Rename it to "${meant}".` : 'Use one of its event names, such as "PreToolUse".',
      ];
  return problemAt('unknown-event', document, path, cause, remedy);
}

function hiddenHooks(document: Document, source: Source): Found {
  return together(
    document.hidden().map((hidden) => {
      const { path, value, laterLine } = hidden;
      const [, event = ''] = path;
      const events = path.length === 1 ? value : { [event]: value };
      const hooks = isObject(events) ? writtenHooks(events, ['hooks'], source, hidden) : [];
      const key = path.at(-1);
      const problem: LoadProblem = {
        code: 'duplicate-key',
        place: { file: document.file, line: laterLine },
        path,
        cause: `"${key}" is written twice. Claude Code keeps only the last, on line ${laterLine}.`,
        remedy: `Merge the two "${key}" entries into one.`,
      };
      return hooks.length ? loseAll({ hooks }, problem) : { hooks, problems: [] };
    }),
  );
}
