import { type AST, parseRegExpLiteral } from '@eslint-community/regexpp';

/** What stands in for a wildcard: a space keeps a command's words apart, a letter makes a file name. */
export type Filler = ' ' | 'x';

/** A bar between two words that offers a choice, unlike the pipe in `curl|sh`. */
export const ALTERNATIVE_WORDS = /[\w)/]\|(?!(ba|z)?sh\b|sudo|python)[\w(\\]/;

/** What a word processor makes of a quoted pattern, or of the two hyphens of an option. */
export const TYPOGRAPHIC = /(?<=^|\s)(?:[“‘](?! *[”’])([^”’\n]{1,200})[”’]|[–—](?=[a-z]))/g;

const POSIX_CLASSES: Record<string, string> = {
  space: '\\s',
  blank: ' \\t',
  digit: '0-9',
  xdigit: '0-9a-f',
  alpha: 'a-zA-Z',
  alnum: 'a-zA-Z0-9',
  lower: 'a-z',
  upper: 'A-Z',
};
const PREFERRED_CHARACTERS = ['x', ' ', 'a', '1', 'A', '/', '-', '.', '_'];
const MOST_ALTERNATIVES = 4;
const MOST_REPEATS = 80;
const MOST_CHARACTERS = 400;

/** Texts that a guard's literal may match, whether it is meant as a regular expression, a glob or plain text. */
export function textsMatching(written: string, filler: Filler): string[] {
  const literal = written.replace(TYPOGRAPHIC, (_, quoted = '--') => quoted);
  const looksLikeRegex = /[\\^$|()[\]+{]|\.[*+?]/.test(literal);
  const fromRegex = looksLikeRegex ? sampleRegex(literal, filler) : [];
  const surelyRegex =
    (fromRegex.length > 0 && /\\|\.[*+]|^\^|\$$|\[.+\]|\(.*\|.*\)/.test(literal)) ||
    (fromRegex.length > 0 && ALTERNATIVE_WORDS.test(literal));
  const fromGlob = literal.replace(filler === ' ' ? /^\*+|\*+$/g : /^\*\*\//, '').replace(/\*+/g, filler);
  return [...new Set(surelyRegex ? fromRegex : [fromGlob, ...fromRegex])];
}

function sampleRegex(source: string, filler: Filler): string[] {
  const pattern = parse(source);
  if (!pattern) return [];
  const turns = Array.from({ length: MOST_ALTERNATIVES }, (_, turn) => turn);
  return turns.map((turn) => sampleNode(pattern, { filler, turn }).slice(0, MOST_CHARACTERS));
}

/** Reads grep's and Python's dialects as JavaScript's. */
function parse(source: string): AST.Pattern | null {
  const isBasic =
    /\\\||\\\(.*\\\)\\?[*+?]|\\\{\d|[\]s ]\\\+/.test(source) && !/(^|[^\\])[|(]/.test(source.replace(/\[.*?\]/g, ''));
  const translated = (isBasic ? source.replace(/\\([|(){}+?])/g, '$1') : source)
    .replace(/\[:(\w+):\]/g, (whole, name: string) => POSIX_CLASSES[name] ?? whole)
    .replace(/\(\?[imsx]+\)|\\[AZz<>]/g, '')
    .replaceAll('(?P<', '(?<');
  try {
    return parseRegExpLiteral(new RegExp(translated)).pattern;
  } catch {
    // It was plain text after all.
    return null;
  }
}

function sampleNode(node: AST.Node, choice: { filler: Filler; turn: number }): string {
  const sample = (child: AST.Node): string => sampleNode(child, choice).slice(0, MOST_CHARACTERS);
  switch (node.type) {
    case 'Pattern':
    case 'Group':
    case 'CapturingGroup': {
      // `(^|;|&&)` marks where a command starts or ends, and the empty way gives the cleanest call.
      const anchor = node.alternatives.find(({ raw }) => raw === '^' || raw === '$');
      return sample(anchor ?? (node.alternatives[choice.turn % node.alternatives.length] as AST.Node));
    }
    case 'Alternative': {
      const wanted = node.elements.flatMap((element) =>
        element.type === 'Assertion' && element.kind === 'lookahead' && !element.negate
          ? element.alternatives.slice(0, 1)
          : [],
      );
      return [...node.elements, ...wanted].map(sample).join('');
    }
    case 'Quantifier': {
      const once = sample(node.element);
      const isGap = node.max > 1 && once === choice.filler && (choice.filler === ' ' || node.element.raw === '.');
      if (node.min === 0) return isGap ? once : '';
      // `rm .+` wants an argument, not a second space.
      return node.element.raw === '.' && node.min === 1
        ? `${once}x${once}`
        : once.repeat(Math.min(node.min, MOST_REPEATS));
    }
    case 'Character':
      return String.fromCodePoint(node.value);
    case 'CharacterSet':
    case 'CharacterClass': {
      const matches = new RegExp(node.raw);
      const first = node.type === 'CharacterClass' && !node.negate ? node.elements[0] : undefined;
      const own = first?.type === 'CharacterClassRange' ? first.min : first;
      return (
        [choice.filler, ...PREFERRED_CHARACTERS].find((character) => matches.test(character)) ??
        (own ? sample(own) : '')
      );
    }
    default:
      return '';
  }
}
