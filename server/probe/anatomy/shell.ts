import { dirname, resolve } from 'node:path';
import { LRUCache } from 'lru-cache';
import { type Command, parse, type SyntaxNode, type Word, type WordPart } from 'unbash';
import { repositoryOf } from '../../claude/repository.ts';
import { realPathOrNull } from '../paths.ts';
import { MOST_SEARCHED_CHARACTERS } from './languages.ts';

/** What a shell would know when it reaches a word. */
export interface Scope {
  variables: Record<string, string | undefined>;
  cwd: string;
}

type Script = ReturnType<typeof parse>;

const MOST_NESTING = 24;
/** The longest path. A variable that is doubled again and again would otherwise fill the memory. */
const MOST_EXPANDED_CHARACTERS = 4096;

/** The fields that hold a node's children, in source order. */
const CHILDREN: Partial<Record<string, string[]>> = {
  Script: ['commands'],
  CompoundList: ['commands'],
  AndOr: ['commands'],
  Pipeline: ['commands'],
  Statement: ['command'],
  Redirected: ['command', 'redirects'],
  Command: ['prefix', 'name', 'suffix'],
  If: ['clause', 'then', 'elif', 'else'],
  Elif: ['clause', 'then'],
  While: ['clause', 'body'],
  For: ['wordlist', 'body'],
  Case: ['word', 'items'],
  CaseItem: ['pattern', 'body'],
  Function: ['body'],
  Subshell: ['body'],
  BraceGroup: ['body'],
  ArithmeticFor: ['body'],
  Redirect: ['target'],
  HereString: ['target'],
  HereDoc: ['body'],
  HereDocBody: ['parts'],
  Assignment: ['value'],
  ArrayValue: ['elements'],
  Word: ['parts'],
  DoubleQuoted: ['parts'],
  ParameterExpansion: ['operation'],
  Default: ['operand'],
  CommandExpansion: ['script'],
  ProcessSubstitution: ['script'],
  TestCommand: ['expression'],
  TestGroup: ['expression'],
  TestLogical: ['operands'],
  TestNot: ['operand'],
  TestUnary: ['operand'],
  TestBinary: ['left', 'right'],
};

/** A user's or a plugin's script is met again in every project. */
const parsed = new LRUCache<string, SyntaxNode[]>({
  max: 20,
  maxSize: MOST_SEARCHED_CHARACTERS,
  sizeCalculation: (_nodes, source) => source.length + 1,
  memoMethod: (source) => nodesUnder(parseWithinLimits(source)),
});

/** Every node of a script, in source order. The first is the script itself. */
export function shellNodes(source: string): readonly SyntaxNode[] {
  return parsed.memo(source);
}

function statementsOf(source: string): Script['commands'] {
  return (shellNodes(source)[0] as Script).commands;
}

/** A script that is too long, or nested so deeply that parsing it would take seconds, counts as empty. */
function parseWithinLimits(source: string): Script {
  if (source.length > MOST_SEARCHED_CHARACTERS) return parse('');
  let depth = 0;
  for (const [bracket] of source.matchAll(/[$<>]\(|\$\{|[)}]/g)) {
    depth = bracket.length > 1 ? depth + 1 : Math.max(0, depth - 1);
    if (depth > MOST_NESTING) return parse('');
  }
  return parse(source);
}

/** Where a script exits with 0 whatever its input, or -1. */
export function topLevelExit(source: string): number {
  return (
    statementsOf(source).find(({ command }) => /^exit( 0)?$/.test(source.slice(command.pos, command.end)))?.pos ?? -1
  );
}

export function nodesUnder(root: SyntaxNode): SyntaxNode[] {
  const found: SyntaxNode[] = [];
  const pending = [root];
  for (let node = pending.pop(); node; node = pending.pop()) {
    found.push(node);
    const fields = node as unknown as Record<string, SyntaxNode | SyntaxNode[] | undefined>;
    const children = CHILDREN[node.type]?.flatMap((key) => fields[key] ?? []) ?? [];
    for (const child of children.reverse()) pending.push(child);
  }
  return found;
}

/** The program and its arguments. */
export function wordsOf(command: Command): Word[] {
  return command.name ? [command.name, ...command.args.filter((argument) => argument.type === 'Word')] : [];
}

/** The command, if the source is one program with arguments and nothing else. */
export function soleCommand(source: string): Command | null {
  const [statement, ...others] = statementsOf(source);
  return others.length === 0 && !statement?.background && statement?.command.type === 'Command'
    ? statement.command
    : null;
}

/** A word's value, before it is split at spaces, or null if only running the script could tell. */
export function expand(word: Word, scope: Scope): string | null {
  const value = word.parts ? expandParts(word.parts, scope) : word.value;
  return value === null ? null : withHome(value, word, scope);
}

/** A word's value with `*` for each part that only running the script could tell. */
export function expandToPattern(word: Word, scope: Scope): string {
  const parts = word.parts?.flatMap((part): readonly WordPart[] =>
    part.type === 'DoubleQuoted' ? part.parts : [part],
  );
  const pattern = parts?.map((part) => expandPart(part, scope) ?? '*').join('') ?? word.value;
  return withHome(pattern.replace(/\*+/g, '*'), word, scope);
}

function withHome(value: string, word: Word, scope: Scope): string {
  return /^~(\/|$)/.test(word.text) ? `${scope.variables.HOME}${value.slice(1)}` : value;
}

/** The expansions in a word that no quotes protect from being split. */
export function unquotedExpansions(word: Word): WordPart[] {
  return word.parts?.filter((part) => part.type.endsWith('Expansion')) ?? [];
}

function expandParts(parts: readonly WordPart[], scope: Scope): string | null {
  const values = parts.map((part) => expandPart(part, scope));
  const value = values.includes(null) ? null : values.join('');
  const written = parts.reduce((sum, { text }) => sum + text.length, 0);
  return value !== null && value.length > written + MOST_EXPANDED_CHARACTERS ? null : value;
}

function expandPart(part: WordPart, scope: Scope): string | null {
  switch (part.type) {
    case 'Literal':
    case 'SingleQuoted':
    case 'AnsiCQuoted':
    case 'Glob':
      return part.value;
    case 'DoubleQuoted':
      return expandParts(part.parts, scope);
    case 'SimpleExpansion':
      return scope.variables[part.text.slice(1)] ?? null;
    case 'ParameterExpansion': {
      const value = scope.variables[part.parameter] ?? null;
      const { operation } = part;
      if (operation?.type === 'Default' && /[-=]$/.test(operation.operator))
        return value || expand(operation.operand, scope);
      if (operation?.type === 'Remove' && operation.operand.text === '/*') return value && dirname(value);
      return !operation || (operation.type === 'Default' && operation.operator.endsWith('?')) ? value : null;
    }
    case 'CommandExpansion': {
      const first = part.script && nodesUnder(part.script).find((node) => node.type === 'Command');
      return first ? printedPath(wordsOf(first), scope) : null;
    }
    default:
      return null;
  }
}

/** The usual ways in which a script finds its own folder, the project's, or a program. */
function printedPath(words: Word[], scope: Scope): string | null {
  const last = words.length > 1 ? expand(words.at(-1) as Word, scope) : null;
  switch (words[0]?.value) {
    case 'pwd':
      return scope.cwd;
    case 'dirname':
      return last && dirname(last);
    case 'cd':
      return last && resolve(scope.cwd, last);
    case 'realpath':
    case 'readlink':
      return last && realPathOrNull(resolve(scope.cwd, last));
    case 'command':
    case 'which':
      return last;
    case 'git':
      return last === '--show-toplevel' ? (repositoryOf(scope.cwd)?.root ?? null) : null;
    default:
      return null;
  }
}
