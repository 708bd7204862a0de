// How Claude Code takes a command line apart for `if` rules. The limits of what it follows were measured.
import { type Command, forEachChild, parse, type SyntaxNode, type Word, type WordPart } from 'unbash';

export interface SimpleCommand {
  words: string[];
  /** As written, with quotes and leading assignments. */
  source: string;
}

export interface CommandLine {
  commands: SimpleCommand[];
  /** `names`: some argument is known only at run time. `nothing`: Claude Code gives up on the whole line. */
  known: 'all' | 'names' | 'nothing';
}

const MAX_LENGTH = 10_000;
/** Stands for text that is known only at run time. */
export const UNKNOWN = '\0';
const ODD_TEXT = /[^\S \t\n]|\\[ \t]|~\[|(^|\s)=[A-Za-z_]/;
const HARMLESS_VARIABLE =
  /^(PWD|OLDPWD|USER|LOGNAME|SHELL|PATH|HOSTNAME|E?UID|PPID|RANDOM|SECONDS|LINENO|TMPDIR|[?$!#\d-])$/;
const DECLARES = ['export', 'local', 'readonly', 'declare', 'typeset'];
const NOT_FOLLOWED = new Set<SyntaxNode['type']>([
  'BraceGroup',
  'Case',
  'Function',
  'Select',
  'ArithmeticFor',
  'ArithmeticCommand',
  'ProcessSubstitution',
  'ArrayValue',
  'BraceExpansion',
  'AnsiCQuoted',
  'LocaleString',
  'ParameterExpansion',
  'ExtendedGlob',
]);

export function readCommandLine(text: string): CommandLine {
  if (text.length > MAX_LENGTH) return { commands: [], known: 'nothing' };
  const walk = new Walk(text);
  walk.visit(parse(text));
  return {
    commands: walk.commands,
    known: walk.lost || ODD_TEXT.test(text) ? 'nothing' : walk.vague ? 'names' : 'all',
  };
}

export function hasSyntaxError(text: string): boolean {
  return text.length <= MAX_LENGTH && Boolean(parse(text).errors?.length);
}

class Walk {
  readonly commands: SimpleCommand[] = [];
  lost = false;
  vague = false;
  private readonly text: string;
  private readonly variables = new Map([['HOME', '~']]);

  /** Loop variables, and those that are set on one branch only. */
  private readonly unusable = new Set<string>();

  constructor(text: string) {
    this.text = text;
  }

  visit(node: SyntaxNode): void {
    if (NOT_FOLLOWED.has(node.type) || (node.type === 'Script' && 'errors' in node && node.errors?.length))
      this.lost = true;
    if (node.type === 'Command') this.command(node);
    else if (node.type === 'HereDoc') this.lost ||= !node.delimiter?.quoted;
    else if (node.type === 'Word') this.value(node, false);
    else if (node.type === 'For') {
      for (const word of node.wordlist ?? []) this.assigned(word);
      this.unusable.add(node.name.value);
      this.visit(node.body);
    } else if (
      node.type === 'Coproc' ||
      (node.type === 'Pipeline' && node.prefixes.some(({ type }) => type === 'Time'))
    ) {
      this.afterKeyword(node.type === 'Coproc' ? 'coproc' : 'time', node);
    } else if (node.type === 'AndOr' && node.operators.includes('||')) {
      const before = new Map(this.variables);
      for (const part of node.commands) {
        this.visit(part);
        for (const [name, value] of this.variables) if (before.get(name) !== value) this.unusable.add(name);
      }
    } else forEachChild(node, (child) => this.visit(child));
  }

  /** Claude Code takes `time` and `coproc` for programs, with the command as their arguments. */
  private afterKeyword(keyword: string, node: SyntaxNode): void {
    const first = this.commands.length;
    forEachChild(node, (child) => {
      this.lost ||= child.type === 'Subshell';
      this.visit(child);
    });
    const command = this.commands[first];
    if (command) this.commands[first] = { words: [keyword, ...command.words], source: `${keyword} ${command.source}` };
  }

  private command(node: Command): void {
    const words = node.name ? [this.value(node.name, false)] : [];
    const [name = ''] = words;
    const declares = DECLARES.includes(name);
    for (const item of [...node.prefix, ...node.suffix]) {
      if (item.type === 'Word') words.push(this.value(item, !declares && name !== '[' && name !== 'test'));
      else if (item.type !== 'Assignment') this.visit(item);
      else {
        const value = this.assigned(item.value);
        this.lost ||= item.name === 'IFS';
        if (!node.name || declares) this.variables.set(item.name, value);
        if (declares) words.push(`${item.name}=${value}`);
      }
    }
    if (name === 'read') for (const word of words.slice(1)) this.variables.set(word, UNKNOWN);
    this.lost ||=
      name.includes(UNKNOWN) || (declares && name !== 'export' && words.some((word) => /^-\w*[aAin]/.test(word)));
    const lastWord = node.args.at(-1) ?? node.name;
    if (lastWord) this.commands.push({ words, source: this.text.slice(node.pos, lastWord.end) });
  }

  /** An assignment may take a command's output, which no argument can. */
  private assigned(value: SyntaxNode): string {
    if (value.type !== 'Word') {
      this.visit(value);
      return UNKNOWN;
    }
    const wasVague = this.vague;
    const text = this.value(value, value.parts?.[0]?.type !== 'SimpleExpansion');
    this.vague = wasVague;
    return text;
  }

  /** Only an argument may be unknown without costing the whole line. */
  private value(word: Word, isArgument: boolean): string {
    const { parts } = word;
    this.lost ||= word.text === '$';
    if (!parts) return word.value;
    const unknown = (forgivable: boolean): string => {
      if (forgivable && isArgument) this.vague = true;
      else this.lost = true;
      return UNKNOWN;
    };
    const values = parts.map((part) => {
      if (part.type === 'DoubleQuoted') {
        const text = part.parts.map((child) => this.quotedValue(child)).join('');
        return text === UNKNOWN ? unknown(part.parts[0]?.type === 'CommandExpansion') : text;
      }
      if (part.type !== 'SimpleExpansion') {
        const text = this.quotedValue(part);
        return part.type === 'CommandExpansion' ? unknown(true) : text;
      }
      const name = part.text.slice(1);
      if (this.unusable.has(name) || (name === 'HOME' && !isArgument)) return unknown(false);
      const value = this.variables.get(name);
      if (value === undefined) return unknown(parts.length === 1);
      return value.includes(UNKNOWN) || /[\s*?[]/.test(value) ? unknown(false) : value;
    });
    return values.join('');
  }

  private quotedValue(part: WordPart): string {
    if (part.type === 'SimpleExpansion') {
      const name = part.text.slice(1);
      this.lost ||= this.unusable.has(name) || (!this.variables.has(name) && !HARMLESS_VARIABLE.test(name));
      return this.variables.get(name) ?? UNKNOWN;
    }
    if (part.type === 'ArithmeticExpansion') {
      this.lost ||= /[A-Za-z_]/.test(part.text);
      return part.text;
    }
    // The usual way to pass a long commit message counts as plain text.
    if (part.type === 'CommandExpansion' && /^\$\(\s*cat <<-?\s*['"]/.test(part.text)) return 'text';
    this.visit(part);
    return 'value' in part ? part.value : UNKNOWN;
  }
}
