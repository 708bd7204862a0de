import type { HookType } from '../../shared/guard.ts';
import type { Document } from './document.ts';
import { eventMeantBy } from './events.ts';
import type { Hook, JsonPath, Source } from './types.ts';
import { asObject, asText, asVariable, isObject, type JsonObject, textsIn } from './values.ts';

type Lines = Pick<Document, 'lineOf'>;

const TYPES: HookType[] = ['command', 'http', 'prompt', 'agent', 'mcp_tool'];

/**
 * Every handler that can be made out in a map of events, however wrongly it is written. Whether Claude Code
 * takes them is another question. `at` is the map's path in the file.
 */
export function writtenHooks(events: unknown, at: JsonPath, source: Source, lines: Lines): Hook[] {
  return Object.entries(asObject(events)).flatMap(([written, groups]) => {
    if (written === 'hooks') return [];
    const event = eventMeantBy(written);
    return itemsOf(groups, [...at, written]).flatMap(([group, groupPath]) => {
      const nested = isObject(group) && group.hooks !== undefined;
      const handlers = nested ? itemsOf(group.hooks, [...groupPath, 'hooks']) : [[group, groupPath] as const];
      return handlers.flatMap(([handler, path]) => {
        // A bare string under a key that is no event is a comment.
        const entry = typeof handler === 'string' && event ? { command: handler } : handler;
        if (!isObject(entry) || commandOf(entry) === null) return [];
        return [toHook(event ?? written, asObject(group), entry, source, path, lines.lineOf(path))];
      });
    });
  });
}

/** A list's items with their paths; anything else counts as a list of one. */
export function itemsOf(value: unknown, path: JsonPath): [unknown, JsonPath][] {
  return Array.isArray(value) ? value.map((item, index) => [item, [...path, index]]) : [[value, path]];
}

export function toHook(
  event: string,
  group: JsonObject,
  entry: JsonObject,
  source: Source,
  path: JsonPath,
  line: number | null,
): Hook {
  const type = typeOf(entry);
  return {
    event,
    matcher: Array.isArray(group.matcher) ? textsIn(group.matcher).join('|') : asText(group.matcher),
    type,
    command: commandOf(entry) ?? '',
    args: type === 'command' && Array.isArray(entry.args) ? entry.args.map(asVariable) : null,
    condition: asText(entry.if) || null,
    timeoutSeconds: typeof entry.timeout === 'number' && entry.timeout > 0 ? entry.timeout : null,
    background: type === 'command' && (entry.async === true || entry.asyncRewake === true),
    // On an mcp_tool hook, any value but "continue" reads as "block".
    onFailureBlock: type === 'mcp_tool' ? (entry.onFailure ?? 'continue') !== 'continue' : entry.onFailure === 'block',
    statusMessage: asText(entry.statusMessage),
    source,
    line,
    path,
    entry,
    group,
    dormant: false,
    notLoaded: null,
  };
}

function typeOf(entry: JsonObject): HookType {
  const written = TYPES.find((type) => type === entry.type);
  return (
    written ?? (entry.command !== undefined ? 'command' : entry.url ? 'http' : entry.prompt ? 'prompt' : 'command')
  );
}

/** Null when there is no sign that this is meant as a handler. */
function commandOf(entry: JsonObject): string | null {
  const type = typeOf(entry);
  if (type === 'mcp_tool') return `${asText(entry.server) ?? ''}/${asText(entry.tool) ?? ''}`;
  const written =
    type === 'http' ? entry.url : type === 'command' ? (entry.command ?? entry.cmd ?? entry.script) : entry.prompt;
  if (Array.isArray(written)) return textsIn(written).join(' ');
  return asText(written) ?? (entry.type === undefined ? null : '');
}
