import { basename } from 'node:path';
import type { SyntaxNode, Word, WordPart } from 'unbash';
import { redact } from '../../../shared/redact.ts';
import { sourceOf } from '../anatomy/anatomy.ts';
import { interpreterLanguage, MOST_SEARCHED_CHARACTERS } from '../anatomy/languages.ts';
import { quotedStrings } from '../anatomy/quoted-strings.ts';
import { shellNodes, wordsOf } from '../anatomy/shell.ts';
import { isRuleLike } from '../anatomy/used-files.ts';
import { canRefuse } from '../refusal-signs.ts';
import type { HookFile, Target } from '../types.ts';

/** A string or pattern in a guard, which may be what it looks for. */
export interface Literal {
  text: string;
  /** Literals with the same `group` were written on one line, and may be tested together. */
  group: string;
  /** It is printed rather than matched. */
  isMessage: boolean;
}

type Found = { text: string; line: number; isMessage?: boolean };

/** The words of the hook protocol, which every guard holds and none looks for. */
const PROTOCOL = new RegExp(
  `^\\.?(${[
    'tool_(input|name)\\b.*|hook_?\\w*|permission\\w*|(Pre|Post)ToolUse|UserPromptSubmit|CLAUDE_\\w+|system[mM]essage|session_id|cwd',
    'command|content|prompt|file_path|notebook_path|(new|old)_(string|source)|decision|reason|behavior|message|pattern|rules?',
    'Bash|Write|Edit|MultiEdit|NotebookEdit|Read|deny|allow|ask|block|approve|true|false|null',
    'utf-?8|fs|os|path|child_process|node:.*|data|end|inherit|__main__|use strict|/dev/\\w+|%s.{0,2}|\\\\n',
  ].join('|')})$`,
);
const PRINTS =
  /\b(print|console\.\w+|std(err|out)\.write|puts|warn|die|abort)\b|\b(reason|message|description)\b\W{0,2}[:=]|Reason\W{0,2}:/;
/** A guard that searches the payload as text puts the field's name before what it looks for. */
const FIELD_IN_RAW_JSON = /^"(?:command|file_path|url|prompt|content)"[^"]{1,40}"(?:\[\^"\][*+])?(.+?)"?$/;
const SENTENCE = /^[A-Z][a-z]*\b.* \S+ .*[a-z][.!]$/;
const SAYS_NOTHING_OF_CALLS =
  /^(set|exit|return|source|\.|cd|dirname|basename|command|read|shift|trap|mkdir|date|cat|tr|cut|head|tail|sed|exec)$/;
const MOST_LITERALS = 400;

/** The guard's literals, those of its rule files first, then those of code that can refuse. */
export function literalsOf(target: Target): Literal[] {
  const { hook, anatomy } = target;
  const inline = hook.args === null ? shellLiterals(hook.command) : hook.args.flatMap(argumentLiterals);
  const rank = ({ use, text }: HookFile): number => (use === 'rules' ? 0 : canRefuse(text) ? 1 : 2);
  const files = anatomy.files.toSorted((a, b) => rank(a) - rank(b));
  const ownNames = new Set(files.map((file) => basename(file.path)));
  return [settingsLiterals(target), ...files.map(fileLiterals), inline]
    .flatMap((found, source) =>
      found.map(({ text, line, isMessage }) => ({
        text: FIELD_IN_RAW_JSON.exec(text)?.[1] ?? text,
        group: `${source}:${line}`,
        isMessage: isMessage || SENTENCE.test(text),
      })),
    )
    .filter(({ text }) => isSearchable(text) && !/^\w$/.test(text) && text.length <= 300 && !PROTOCOL.test(text))
    .filter(({ text }) => !ownNames.has(basename(text)))
    .slice(0, MOST_LITERALS)
    .filter(({ text }) => /[\\[]/.test(text) || redact(text) === text);
}

/** It holds a word, or a sign that house styles ban, such as a long dash. Long text in another script is a message. */
export function isSearchable(text: string): boolean {
  return /\w/.test(text) || (text.length <= 10 && /[\p{L}–—‘’“”]/u.test(text));
}

/** Rules that it takes from a variable under "env" in the settings. */
function settingsLiterals(target: Target): Found[] {
  return Object.entries(target.setup.settingsEnv)
    .filter(([name]) => isRuleLike(name) && sourceOf(target).includes(name))
    .flatMap(([, { value }]) => lineLiterals(value.replace(/[,;:]/g, '\n')));
}

function fileLiterals({ use, language, ...file }: HookFile): Found[] {
  const text = file.text.slice(0, MOST_SEARCHED_CHARACTERS);
  if (use !== 'rules') return language === 'shell' ? shellLiterals(text) : codeLiterals(text);
  return /^\s*[{[]\s*["{[]/.test(text) ? codeLiterals(text) : lineLiterals(text);
}

function argumentLiterals(text: string): Found[] {
  return /["'`]|\/.+\/\.test/.test(text) ? codeLiterals(text) : [{ text, line: 1 }];
}

function codeLiterals(source: string): Found[] {
  const lines = source.split('\n');
  return quotedStrings(source).map(({ text, line, isRegex }) => {
    const code = (lines[line - 1] ?? '').slice(0, 2000);
    const printsAt = code.search(PRINTS);
    return { text, line, isMessage: !isRegex && printsAt >= 0 && printsAt < code.indexOf(text) };
  });
}

/** One rule a line, as in a plain list, YAML, TOML or front matter. */
function lineLiterals(source: string): Found[] {
  return source.split('\n', MOST_LITERALS).flatMap((raw, index) => {
    const value = raw.trim().replace(/^(- +)?([\w-]+(: +|:$| += +))?/, '');
    if (value.startsWith('#')) return [];
    const texts = /^\[?\s*["']/.test(value)
      ? quotedStrings(value).map(({ text }) => text)
      : [...new Set([value.split(/\t| +[#|] +| *:: */)[0] ?? '', value])];
    return texts.map((text) => ({ text, line: index + 1, isMessage: PRINTS.test(raw) }));
  });
}

function shellLiterals(source: string): Found[] {
  const lineStarts = [0, ...[...source.matchAll(/\n/g)].map(({ index }) => index + 1)];
  return shellNodes(source).flatMap((node) => {
    const found = nodeLiterals(node);
    const line = found.length > 0 ? lineStarts.findLastIndex((start) => start <= node.pos) : 0;
    return found.map((literal) => ({ ...literal, line: line + literal.line }));
  });
}

function nodeLiterals(node: SyntaxNode): Found[] {
  const plain = (words: readonly Word[] = [], isMessage = false): Found[] =>
    words.map((word) => ({ text: fixedText(word), line: 1, isMessage }));
  switch (node.type) {
    case 'CaseItem':
      return plain(node.pattern);
    case 'For':
      return plain(node.wordlist);
    case 'ArrayValue':
      // Of `[key]=value`, the key is what is looked up.
      return plain(node.elements).map((found) => ({ ...found, text: found.text.replace(/^\[(.+?)\]=.*/, '$1') }));
    case 'Assignment':
      return node.value.type === 'Word'
        ? fixedText(node.value)
            .split('\n')
            .map((text, index) => ({ text, line: index + 1 }))
        : [];
    case 'TestBinary':
      // An unquoted regular expression keeps its backslashes.
      return node.operator === '=~' && !/^["'$]/.test(node.right.text)
        ? [{ text: node.right.text, line: 1 }]
        : plain([node.right]);
    case 'HereDoc':
      return /\b(import|require)\b/.test(node.body.text) ? codeLiterals(node.body.text) : lineLiterals(node.body.text);
    case 'Command': {
      const [name, ...words] = wordsOf(node);
      const program = basename(name?.value ?? '');
      const operands = words.filter(
        (word, index) => !/^-\w*$/.test(word.text) || /^(--|-\w*e|=+)$/.test(words[index - 1]?.text ?? ''),
      );
      if (SAYS_NOTHING_OF_CALLS.test(program)) return [];
      if (program === 'echo' || program === 'printf') return plain(operands, !/^%s/.test(operands[0]?.value ?? ''));
      // Also behind another program, as in `xargs sh -c '...'`.
      if ([program, ...words.map(({ value }) => value)].some((word) => /^(\S*\/)?(ba|da|z)?sh$/.test(word)))
        return operands.flatMap((word) => (/\s/.test(word.value) ? shellLiterals(word.value) : []));
      if (program === 'jq' || program === 'awk')
        return operands.flatMap((word) => codeLiterals(word.value.replaceAll('// ', 'or ')));
      return interpreterLanguage(program)
        ? operands.flatMap((word) => argumentLiterals(fixedText(word)))
        : plain(operands);
    }
    default:
      return [];
  }
}

/** A word without its variables and substitutions. */
function fixedText(word: Word): string {
  const ofPart = (part: WordPart): string => {
    if (part.type === 'DoubleQuoted') return part.parts.map(ofPart).join('');
    if (part.type === 'ParameterExpansion' && part.operation?.type === 'Default')
      return fixedText(part.operation.operand);
    return 'value' in part ? part.value : '';
  };
  return word.parts ? word.parts.map(ofPart).join('') : word.value;
}
