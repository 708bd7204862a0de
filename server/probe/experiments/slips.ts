// Slips of the pen that leave a guard's test never true. Each is undone on a scratch copy, and counts only if the copy
// then tells a canary from a control.
import type { Call } from '../../../shared/call.ts';
import type { Language } from '../types.ts';

export interface Slip {
  languages: Language[];
  /** Global, and within one line. */
  written: RegExp;
  /** What it should say instead. `source` is the whole file. */
  meant(match: RegExpExecArray, source: string): string;
  /** Set if it can kill one of a guard's checks and leave the others working: the calls that would show it. */
  showsInPart?(call: Call, code: string): boolean;
  cause: string;
  remedy: string;
}

const anyCall = (): boolean => true;

/** A word that the code also has in lower case may be one that it allows, and is right to fold. */
function hasCapitalsOnlyAsWritten({ input }: Call, code: string): boolean {
  const words = String(input.command ?? input.prompt ?? input.content ?? '').match(/\S{0,80}[A-Z]\S{0,80}/g) ?? [];
  return words.length > 0 && !words.some((word) => word.length > 2 && code.includes(word.toLowerCase()));
}

export const SLIPS: Record<string, Slip> = {
  'folded-case': {
    languages: ['shell', 'python', 'javascript'],
    written:
      /\.(?:lower|casefold|toLowerCase)\(\)|,,(?=\})| ?\| ?tr ['"]?(?:\[:upper:\]|A-Z)['"]? ['"]?(?:\[:lower:\]|a-z)['"]?/g,
    meant: () => '',
    showsInPart: hasCapitalsOnlyAsWritten,
    cause: 'It turns the call into lower case and then compares it with text that has capitals, which never matches.',
    remedy: 'Write its patterns in lower case too.',
  },
  'missing-await': {
    languages: ['javascript'],
    written: /(?<=[=(] ?)(\w+)\([^()\n]{0,200}\)(?!\.then|\.catch| ?[{=])/g,
    meant: ([whole, name], source) =>
      new RegExp(`async function ${name}\\b|\\b${name} = async\\b`).test(source) ? `(await ${whole})` : whole,
    cause: 'It calls an async function without await, so it checks a promise instead of the result.',
    remedy: 'Put `await` before that call.',
  },
  'in-array': {
    languages: ['javascript'],
    written: /(?<=if \()([^\n&|]{1,200}?) in (\w+)(?=\))/g,
    meant: ([, value, list]) => `${list}.includes(${value})`,
    cause: "It tests an array with `in`, which looks at an array's indexes and not at its items.",
    remedy: 'Use `includes`.',
  },
  'found-at-start': {
    languages: ['python', 'javascript'],
    written: /(?<=\.(?:indexOf|find|search)\([^\n]{1,200}\) ?)> ?0/g,
    meant: () => '>= 0',
    showsInPart: anyCall,
    cause: 'It takes a match at position 0, the very start of the call, for no match.',
    remedy: 'Compare with `>= 0`.',
  },
  identity: {
    languages: ['python'],
    written: / is (not )?(?=["'])/g,
    meant: ([, not]) => (not ? ' != ' : ' == '),
    showsInPart: anyCall,
    cause: 'It compares strings with `is`, which asks whether they are the same object and not whether they are equal.',
    remedy: 'Use `==` or `!=`.',
  },
  'quoted-variable': {
    languages: ['shell'],
    written: /(?<=\[\[ [^\n\]]{1,200} (?:==?|=~) )"(\$\{?\w+\}?)"(?= )/g,
    meant: ([, variable = '']) => variable,
    cause: 'The variable that holds its pattern is in quotes inside [[ ]], so bash compares it as literal text.',
    remedy: 'Take the quotes off that variable.',
  },
  'single-brackets': {
    languages: ['shell'],
    written: /(?<!\[)\[ ("?\$[^\n\]]{1,80} ==? [^\n\]]{0,200}\*[^\n\]]{0,200}) \](?!\])/g,
    meant: ([, test]) => `[[ ${test} ]]`,
    showsInPart: anyCall,
    cause: 'It matches a pattern inside single brackets, which compare literal text only.',
    remedy: 'Use [[ ]] in bash, or a `case` statement.',
  },
  'first-item': {
    languages: ['shell'],
    written: /(?<=\bfor \w+ in )"?\$\{?(\w+)\}?"?(?=;|$)/gm,
    meant: ([whole, name], source) => (source.includes(`${name}=(`) ? `"\${${name}[@]}"` : whole),
    showsInPart: anyCall,
    cause: 'It loops over an array without [@], which gives only the first item.',
    remedy: 'Loop over the array with [@], in double quotes.',
  },
  'set-in-pipeline': {
    languages: ['shell'],
    written: /^([ \t]*)([^\n|#]{1,200}(?:\|[^\n|]{1,200}){0,4}?\| ?while\b)/gm,
    meant: ([, indent, pipeline]) => `${indent}shopt -s lastpipe; ${pipeline}`,
    cause: 'It notes a match in a loop at the end of a pipeline. That loop runs in a subshell, so the note is lost.',
    remedy: 'Feed the loop with `done < <(...)` instead of a pipe.',
  },
};

/** Undoes the slip in `text`, which is all or part of `source`. */
export function undoSlip({ written, meant }: Slip, text: string, source = text): string {
  return [...text.matchAll(written)].reduceRight(
    (result, match) =>
      result.slice(0, match.index) + meant(match, source) + result.slice(match.index + match[0].length),
    text,
  );
}
