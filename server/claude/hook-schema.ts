import * as z from 'zod/mini';
import { firstMistake, type Mistake, oneOf } from './mistakes.ts';
import type { JsonPath } from './types.ts';
import { isObject } from './values.ts';
import { supports } from './versions.ts';

const text = z.optional(z.string());
const filled = z.optional(z.string().check(z.minLength(1)));
const flag = z.optional(z.boolean());
const texts = z.optional(z.array(z.string()));
const common = { if: text, timeout: z.optional(z.number().check(z.positive())), statusMessage: text, once: flag };

const HANDLERS = new Map<unknown, z.ZodMiniType>(
  Object.entries({
    command: z.object({
      command: z.string(),
      args: texts,
      shell: z.optional(z.enum(['bash', 'powershell'])),
      async: flag,
      asyncRewake: flag,
      rewakeMessage: filled,
      rewakeSummary: filled,
      ...common,
    }),
    http: z.object({
      url: z.url(),
      headers: z.optional(z.record(z.string(), z.string())),
      allowedEnvVars: texts,
      ...common,
    }),
    prompt: z.object({ prompt: z.string(), model: text, continueOnBlock: flag, ...common }),
    agent: z.object({ prompt: z.string(), model: text, ...common }),
    mcp_tool: z.object({
      server: z.string(),
      tool: z.string(),
      input: z.optional(z.record(z.string(), z.unknown())),
      ...common,
    }),
  }),
);

const ON_FAILURE = z.object({ onFailure: z.optional(z.enum(['block', 'continue'])) });
const GROUP = z.object({ matcher: text, hooks: z.array(z.unknown()) });

export function groupMistake(group: unknown, path: JsonPath): Mistake | null {
  return firstMistake(GROUP, group, path);
}

export function handlerMistake(entry: unknown, path: JsonPath, version: string | null): Mistake | null {
  if (!isObject(entry)) return { path, found: entry, expected: 'an object with "type" and "command"' };
  const schema = HANDLERS.get(entry.type);
  if (!schema) return { path: [...path, 'type'], found: entry.type, expected: oneOf([...HANDLERS.keys()]) };
  const checksOnFailure = (entry.type === 'command' || entry.type === 'http') && supports(version, 'onFailure');
  return firstMistake(schema, entry, path) ?? (checksOnFailure ? firstMistake(ON_FAILURE, entry, path) : null);
}
