import { basename, dirname, isAbsolute, join, resolve } from 'node:path';
import type { Word } from 'unbash';
import { statOf } from '../../claude/disk.ts';
import type { ComputedPath, Language } from '../types.ts';
import { extensionLanguage, interpreterLanguage, isShellBuiltin } from './languages.ts';
import { quotedStrings } from './quoted-strings.ts';
import { expand, expandToPattern, type Scope, shellNodes, wordsOf } from './shell.ts';

/** Something that a command or script names. */
export type Mention =
  | { kind: 'program'; name: string }
  | { kind: 'run'; path: string; written: string; interpreter: string | null }
  | { kind: 'untraced'; written: string }
  | ({ kind: 'computed' } & ComputedPath)
  /** Text that may or may not be a path. */
  | { kind: 'path'; text: string };

/** A word of a command line; `value` is null if only running it could tell. */
export interface Argument {
  value: string | null;
  written: string;
}

const WRAPPERS = /^(exec|command|env|nice|nohup|time|timeout)$/;
const LAUNCHERS = /^(uv|uvx|poetry|pipenv|pipx|npx|bunx|pnpm|yarn|bun|deno)$/;
/** Portable code starts these in a branch that never runs here. */
const WINDOWS_ONLY = /^(where|cmd|taskkill|tasklist|wmic)$|\.exe$/;
/** `"$dir/lists/$tool.txt"` may be any such file in that folder. */
const ANY_FILE_IN_FOLDER = /^[^*]*\/[\w.-]*\*[\w-]*\.\w+$/;
const STARTS_PROGRAM =
  /\b(?:subprocess\.\w+|Popen|os\.system|execFileSync|execFile|execSync|spawnSync|spawn)\(\s*\[?\s*['"`]([\w.-]+)/g;

export function mentionsIn(source: string, language: Language, scope: Scope): Mention[] {
  return language === 'shell' ? shellMentions(source, scope) : codeMentions(source, scope.variables[0]);
}

function shellMentions(source: string, outer: Scope): Mention[] {
  const scope = { ...outer, variables: { ...outer.variables } };
  const nodes = shellNodes(source);
  const functions = new Set(nodes.flatMap((node) => (node.type === 'Function' ? node.name.value : [])));
  const outputs = new Map<Word, string | null>();
  const mentions = nodes.flatMap((node): Mention[] => {
    if (node.type === 'Assignment' && node.value.type === 'Word')
      scope.variables[node.name] = expand(node.value, scope) ?? undefined;
    if (node.type === 'Redirect' && node.target && node.operator.includes('>'))
      outputs.set(node.target, expand(node.target, scope));
    if (node.type === 'Word') return outputs.has(node) ? [] : wordMentions(node, scope);
    if (node.type !== 'Command' || functions.has(node.name?.value ?? '')) return [];
    const line = wordsOf(node).map((word) => ({ value: expand(word, scope), written: word.text }));
    if (line[0]?.value === 'cd' && scope.variables[0] === undefined)
      scope.cwd = resolve(scope.cwd, line[1]?.value ?? '.');
    return commandMentions(line, scope);
  });
  const written = new Set(outputs.values());
  return mentions.filter((mention) => mention.kind !== 'path' || !written.has(mention.text));
}

function wordMentions(word: Word, scope: Scope): Mention[] {
  const value = expand(word, scope);
  const text = value ?? expandToPattern(word, scope);
  const isComputed =
    text.includes('*') && (value === null ? /\/|\.\w+$/.test(text) : isAbsolute(text)) && mayBePath(text);
  return [
    ...(value !== null || ANY_FILE_IN_FOLDER.test(text) ? pathMention(text) : []),
    ...(isComputed ? [{ kind: 'computed' as const, text, written: word.text.replaceAll('"', '') }] : []),
  ];
}

/** What one command line starts. */
export function commandMentions([first, ...rest]: Argument[], scope: Scope): Mention[] {
  if (!first?.value) return first ? untraced(first) : [];
  const name = first.value;
  const run = ({ value, written }: Argument, interpreter: string | null): Mention[] =>
    value ? [{ kind: 'run', path: resolve(scope.cwd, value), written, interpreter }] : untraced({ value, written });

  if (WRAPPERS.test(basename(name))) {
    if (name === 'command' && /^-[vV]/.test(rest[0]?.written ?? '')) return [];
    const start = rest.findIndex(
      ({ written }, index) =>
        !/^(-|\w+=|[\d.]+[smh]?$)/.test(written) && !/^-[us]$/.test(rest[index - 1]?.written ?? ''),
    );
    return start < 0 ? [] : commandMentions(rest.slice(start), scope);
  }
  if (name === 'source' || name === '.') return rest[0] ? run(rest[0], 'source') : [];
  if (isShellBuiltin(name)) return [];

  const program: Mention = { kind: 'program', name: name.includes('/') ? resolve(scope.cwd, name) : name };
  const language = /\s/.test(basename(name)) ? undefined : interpreterLanguage(name);
  if (!language)
    return name.includes('/') &&
      !/^(\/usr(\/local)?|\/opt\/homebrew)?\/s?bin\/(jq|git|curl|grep|cat|sed|awk)$/.test(name)
      ? run(first, null)
      : [program];

  const inline = rest.findIndex(({ written }) =>
    (language === 'shell' ? /^-[a-z]*c$/ : /^(-[cempr]|--eval)$/).test(written),
  );
  const scriptAt = rest.findIndex(({ value }) => value !== null && !value.startsWith('-') && extensionLanguage(value));
  const isInline =
    inline >= 0 &&
    (scriptAt < 0 || inline < scriptAt) &&
    !(language === 'javascript' && rest[inline]?.written === '-r');
  if (isInline)
    return [
      program,
      ...mentionsIn(rest[inline + 1]?.value ?? '', language, scope),
      ...rest.slice(inline + 2).flatMap(({ value }) => pathMention(value)),
    ];

  const operand = LAUNCHERS.test(basename(name))
    ? undefined
    : rest.find(({ written }) => written === '-' || !written.startsWith('-'));
  const isScript = operand?.value?.includes('/') || (operand?.value && statOf(resolve(scope.cwd, operand.value)));
  if (operand?.value === null) return [program, ...untraced(operand)];
  const script = operand?.written === '-' ? undefined : isScript ? operand : rest[scriptAt];
  return [program, ...(script ? run(script, name) : [])];
}

function untraced({ written }: Argument): Mention[] {
  return written.includes('/') ? [{ kind: 'untraced', written }] : [];
}

function codeMentions(source: string, script: string | undefined): Mention[] {
  const strings = quotedStrings(source).filter(({ isRegex }) => !isRegex);
  // `root / ".claude" / "rules.txt"` and `join(root, 'rules', 'deny.json')` spell one path in several strings.
  const joined = strings.flatMap(({ line }, index) =>
    [2, 3].flatMap((length) =>
      strings[index + length - 1]?.line === line
        ? join(...strings.slice(index, index + length).map(({ text }) => text))
        : [],
    ),
  );
  const texts = [...strings.map(({ text }) => text), ...joined].map((text) => text.replace(/^\$?\{[^}]*\}\//, ''));
  return [
    ...[...source.matchAll(STARTS_PROGRAM)]
      .filter(([, name = '']) => !WINDOWS_ONLY.test(name))
      .map(([, name = '']): Mention => ({ kind: 'program', name })),
    ...(script ? importedFiles(source, dirname(script)) : []),
    ...texts.flatMap(pathMention),
  ];
}

function importedFiles(source: string, folder: string): Mention[] {
  const python = [...source.matchAll(/^[ \t]*(?:from[ \t]+([\w.]+)[ \t]+)?import[ \t]+([\w.]+)/gm)].flatMap(
    ([, from = '', name = '']) =>
      [from, `${from}.${name}`].flatMap((module) =>
        ['.py', '/__init__.py'].map((ending) => `${module.replaceAll('.', '/')}${ending}`),
      ),
  );
  const javascript = [...source.matchAll(/(?:from|import|require)[\s(]{0,20}['"](\.\.?\/[^'"]+)/g)].flatMap(
    ([, name]) => ['', '.js', '.ts', '.cjs', '.mjs', '/index.js'].map((ending) => `${name}${ending}`),
  );
  return [...python, ...javascript]
    .map((name) => ({ kind: 'run' as const, path: join(folder, name), written: basename(name), interpreter: 'import' }))
    .filter(({ path }) => extensionLanguage(path) && statOf(path)?.isFile());
}

function pathMention(text: string | null): Mention[] {
  return text && mayBePath(text) ? [{ kind: 'path', text }] : [];
}

function mayBePath(text: string): boolean {
  return text.length < 1024 && /\w/.test(text) && !/[\n\0|\\]|^-/.test(text);
}
