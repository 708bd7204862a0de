// What Claude Code demands of a plugin's files, as measured. One wrong value keeps the whole plugin from loading.
import * as z from 'zod/mini';
import { firstMistake, type Mistake } from '../mistakes.ts';
import type { JsonPath } from '../types.ts';
import { lazily } from '../values.ts';
import { supports } from '../versions.ts';

const schemas = lazily(() => {
  const text = z.string();
  const filled = text.check(z.minLength(1));
  const object = z.object({});
  const path = (pattern: RegExp, example: string): z.ZodMiniType =>
    z
      .unknown()
      .check(z.refine((value) => typeof value === 'string' && pattern.test(value), `a path such as "${example}"`));
  const oneOrMore = (item: z.ZodMiniType): z.ZodMiniType => z.union([item, z.array(item)]);
  const folder = path(/^\.(\/|$)/, './folder');
  const jsonFile = path(/^\.\/.*\.json$/, './hooks/hooks.json');
  const option = z.strictObject({
    type: z.enum(['string', 'number', 'boolean', 'directory', 'file']),
    title: text,
    description: text,
    ...Object.fromEntries(
      ['required', 'default', 'multiple', 'sensitive', 'min', 'max', 'options'].map((key) => [
        key,
        z.optional(z.unknown()),
      ]),
    ),
  });
  const parts = z.object({
    version: text,
    hooks: oneOrMore(z.union([jsonFile, object])),
    commands: z.union([oneOrMore(folder), object]),
    agents: oneOrMore(path(/^\.\/.*\.md$/, './agents/reviewer.md')),
    skills: oneOrMore(folder),
    outputStyles: oneOrMore(folder),
    mcpServers: oneOrMore(z.union([path(/^\.\/.*\.json$|\.(mcpb|dxt)$/, './.mcp.json'), z.record(text, object)])),
    lspServers: oneOrMore(z.union([jsonFile, object])),
    userConfig: z.record(text.check(z.regex(/^[A-Za-z_]\w*$/)), option),
    dependencies: z.array(z.union([text, object])),
    defaultEnabled: z.boolean(),
    settings: object,
  });
  const about = z.object({
    $schema: text,
    displayName: text,
    description: text,
    author: z.object({ name: filled, email: z.optional(text), url: z.optional(text) }),
    homepage: z.url(),
    repository: text,
    license: text,
    keywords: z.array(text),
  });
  return {
    parts: z.extend(z.partial(parts), {
      name: text.check(z.refine((name) => /^[^ ]+$/.test(name), 'a name with no spaces')),
    }),
    about: z.partial(about),
    catalogue: z.object({ name: filled, owner: z.object({ name: filled }), plugins: z.array(z.unknown()) }),
    known: z.record(text, z.object({ source: z.object({ source: text }), installLocation: text, lastUpdated: text })),
    hooksFile: z.object({ description: z.optional(text) }),
  };
});

export function manifestMistake(manifest: unknown, version: string | null): Mistake | null {
  const forgiving = supports(version, 'lenientManifest');
  return firstMistake(schemas().parts, manifest) ?? (forgiving ? null : firstMistake(schemas().about, manifest));
}

export function catalogueEntryMistake(entry: unknown, at: JsonPath): Mistake | null {
  return firstMistake(schemas().parts, entry, at) ?? firstMistake(schemas().about, entry, at);
}

export function fileMistake(kind: 'catalogue' | 'known' | 'hooksFile', value: unknown): Mistake | null {
  return firstMistake(schemas()[kind], value);
}
