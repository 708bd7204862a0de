import { join } from 'node:path';
import * as z from 'zod/mini';
import type { Call } from '../../shared/call.ts';
import { writtenCallSchema } from '../../shared/call-schema.ts';
import { decodeText, parseJsonDocument } from '../claude/document.ts';
import { eventInfo } from '../claude/events.ts';
import { readRegularFile } from '../claude/files.ts';
import { asHooksSeeIt } from '../claude/payload.ts';
import type { Launch } from '../claude/types.ts';
import { isObject, parseJson } from '../claude/values.ts';
import { COMMON_TOOLS } from '../probe/canaries/generic.ts';
import type { Expectation } from '../probe/types.ts';
import type { Inventory } from './types.ts';

const MOST_BYTES = 1024 * 1024;
const MOST_EXPECTATIONS = 500;
const KINDS = new Map<string, Expectation['kind']>([
  ['mustdeny', 'must-deny'],
  ['mustallow', 'must-allow'],
]);

export function expectationFiles({ project, machine }: Launch): string[] {
  return [
    ...new Set(
      [join(project, '.claude'), machine.configDir, join(machine.home, '.claude')].map((folder) =>
        join(folder, 'guardwatch.json'),
      ),
    ),
  ];
}

/** One bad entry costs only itself. */
export function readExpectations(launch: Launch): Pick<Inventory, 'expectations' | 'expectationErrors'> {
  const expectations: Expectation[] = [];
  const expectationErrors: Inventory['expectationErrors'] = [];
  for (const file of expectationFiles(launch)) {
    for (const item of itemsOf(file)) {
      if (typeof item === 'string') expectationErrors.push({ file, cause: item });
      else expectations.push({ ...item, call: asClaudeSends(item.call, launch), file });
    }
  }
  return { expectations, expectationErrors };
}

/** The event whose hooks are asked about a call. */
export function eventOf({ tool }: Call): string {
  return eventInfo(tool) ? tool : 'PreToolUse';
}

/** People type `bash` and relative paths; Claude Code sends neither. */
export function asClaudeSends({ tool, input }: Call, launch: Launch): Call {
  return asHooksSeeIt(
    { tool: COMMON_TOOLS.find((name) => name.toLowerCase() === tool.toLowerCase()) ?? tool, input },
    launch,
  );
}

/** The file's expectations, and a sentence for each thing that is wrong with it. */
function itemsOf(file: string): (Omit<Expectation, 'file'> | string)[] {
  const { bytes, error } = readRegularFile(file, MOST_BYTES);
  if (error === 'ENOENT' || error === 'ENOTDIR') return [];
  if (!bytes) return [error === 'too-large' ? 'The file is larger than 1 MB.' : `The file cannot be read (${error}).`];
  const { text } = decodeText(bytes);
  const value = text.trim() ? parseJson(text) : {};
  if (value === undefined)
    return [`The file ${parseJsonDocument(file, Buffer.from(text)).flaw?.what ?? 'is not valid JSON'}.`];
  if (!isObject(value)) return ['The file must hold an object with "mustDeny" or "mustAllow".'];

  return Object.entries(value).flatMap(([key, list]) => {
    const kind = KINDS.get(key.toLowerCase().replace(/[^a-z]/g, ''));
    if (!kind) return /^[$_/]/.test(key) ? [] : [`"${key}" is not a known key; use "mustDeny" or "mustAllow".`];
    if (!Array.isArray(list)) return [`"${key}" must be a list.`];
    if (list.length > MOST_EXPECTATIONS) return [`"${key}" has more than ${MOST_EXPECTATIONS} entries.`];
    return list.map((entry, index) => {
      const call = z.safeParse(writtenCallSchema, entry).data;
      return call
        ? { kind, call }
        : `Entry ${index + 1} of "${key}" must be a command, or an object with "tool" and "input".`;
    });
  });
}
