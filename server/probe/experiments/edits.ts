// Each edit undoes one mistake in a guard's source. They are made on a scratch copy, and prove nothing until it is run.
import { stdinReaders } from '../anatomy/stdin.ts';
import { ALTERNATIVE_WORDS } from '../canaries/patterns.ts';
import type { SourceEdit } from './edited-copy.ts';

export const ERREXIT = /^([ \t]*set|#!\S+(?: \w*sh)?)((?: +[-+]?\w+){0,6}?)(?: -o errexit| -([a-df-z]{0,6})e)/m;
export const QUOTING_JQ = /\bjq(?= +['"]?\.\w)(?![^|)\n]{0,200} -\w*r)/;
export const BLANK_LINE = /^[ \t]*\r?\n/m;
export const EMPTY_ALTERNATIVE = /(?<=\w)\|(?=['")])|(?<=\w\|)\|(?=\w)|(?<=['"(])\|(?=\w)/;
/** `all="$all|$one"` leaves a bar in front when `all` starts out empty. */
export const JOINED_PATTERN = /(?<=\b(\w+)=")\$\{?\1\}?\||(?<=\b(\w+)\+=")\|/;
/** In a double-quoted string of JSON, YAML or TOML, `\b` is a backspace. */
export const EATEN_BACKSLASH = /\\b(?<=(?:^|[:=[,-]) {0,40}"(?:[^"\\\n]|\\.){0,400}\\b)/m;
const LATE_EXIT_CODE = /\bprocess\.exitCode ?= ?2\b/g;
const STRING = /(\b[rR]|String\.raw)?(["'`])(?:(?!\2)[^\\\n]|\\.){0,400}\2/g;
const GREP = /\bgrep((?: +-[\w-]*){0,6}) +('[^'\n]{1,400}'|"[^"\n]{1,400}")/g;
const QUOTED_REGEX = /=~ +(["'])([^"'\n]{1,400})\1/g;
/** The star of `rm *` or of a bare `/*` is one that a command really holds. */
const QUOTED_GLOB =
  /(\[\[ [^\n\]]{1,200} ==? +)(["'])(?!(?:rm|chmod|chown|git (?:add|checkout|restore|rm)) |[~./*]+\2)(\*[^"'\n$]{1,200}|[^"'\n$]{1,200}\*)\2/g;

function ofShell(edit: (text: string) => string): SourceEdit {
  return ({ use, language, text }) => (use !== 'rules' && language === 'shell' ? edit(text) : text);
}

export const dropErrexit = ofShell((text) =>
  text.replace(ERREXIT, (_, start: string, before: string, flags = '') => `${start}${before} -h${flags}`),
);

export const unquoteJqOutput = ofShell((text) => text.replace(new RegExp(QUOTING_JQ, 'g'), 'jq -r'));

/** Has a pattern taken in the syntax that it is plainly written in. */
export const readPatternsAsMeant: SourceEdit = ({ use, language, text }) => {
  if (use === 'rules' || language === 'other') return text;
  if (language === 'shell') return shellPatternsAsMeant(text);
  // In a string that is not raw, `\b` is a backspace, and JavaScript drops the backslash of `\s`.
  const lost = language === 'python' ? /\\\\|\\(b)/g : /\\\\|\\([bsdw])/g;
  return text.replace(STRING, (whole, raw) =>
    raw ? whole : whole.replace(lost, (escaped, letter) => (letter ? `\\${escaped}` : escaped)),
  );
};

/** The same for patterns that reach grep or `=~` through a variable or a file, where their syntax is a guess. */
export const readListedPatternsAsMeant = ofShell((text) => {
  const extended = text.replace(/\bgrep(?=(?: +-(?:-|[a-z]+)){0,6} +"\$)/g, 'grep -E');
  return /=~|grep -\w*E/.test(text)
    ? extended
        .replace(/\(\?(i|<?[!=][^()\n]{0,80})\)/g, '')
        .replaceAll('(?:', '(')
        .replaceAll('\\d', '[0-9]')
    : extended;
});

function shellPatternsAsMeant(text: string): string {
  return text
    .replace(GREP, (whole, flags: string, pattern: string) => {
      const dialect = dialectMeant(flags, pattern);
      return dialect ? `grep -${dialect}${flags.replace(/ -E\b|(?<= -\w*)E/g, '')} ${pattern}` : whole;
    })
    .replace(QUOTED_REGEX, (whole, _, pattern: string) =>
      /\.[*+]|\\[sbw.]|^\^|[^ ]\$$| \+|\[\[:/.test(pattern) || ALTERNATIVE_WORDS.test(pattern)
        ? `=~ ${pattern.replace(/(?<!\\)[ ;&<>]/g, '\\$&')}`
        : whole,
    )
    .replace(QUOTED_GLOB, (_, start: string, __, glob: string) => `${start}"${glob.replaceAll('*', '"*"')}"`);
}

function dialectMeant(flags: string, pattern: string): 'E' | 'P' | null {
  if (/ -\w*[FP]|--(fixed|perl|extended)/.test(flags)) return null;
  if (/\(\?[!=<:i]|\\d/.test(pattern)) return 'P';
  const isExtended = ALTERNATIVE_WORDS.test(pattern) || /(\\[sSw]|\])(\+|\{\d)/.test(pattern);
  return isExtended && !flags.includes('E') ? 'E' : null;
}

/** An empty pattern matches everything. */
export const dropEmptyPatterns: SourceEdit = ({ use, text }) =>
  use === 'rules'
    ? text.replace(new RegExp(BLANK_LINE, 'gm'), '')
    : text.replace(new RegExp(EMPTY_ALTERNATIVE, 'g'), '').replace(JOINED_PATTERN, joinedWithoutBar);

export function joinedWithoutBar(_: string, assigned?: string, appended?: string): string {
  return assigned ? `\${${assigned}:+$${assigned}|}` : `\${${appended}:+|}`;
}

/** A rules file as its reader expects it: no byte order mark, LF line ends, one after the last line, and `\b` kept. */
export const tidyRules: SourceEdit = ({ use, text }) => {
  if (use !== 'rules') return text;
  const lines = text
    .replace(/^\uFEFF/, '')
    .replaceAll('\r\n', '\n')
    .replace(new RegExp(EATEN_BACKSLASH, 'gm'), '\\$&');
  return /[\n\]}]$/.test(lines) ? lines : `${lines}\n`;
};

export function readSavedInput(saved: string): SourceEdit {
  return (source) =>
    source.use === 'rules'
      ? source.text
      : stdinReaders(source).reduceRight(
          (text, { start, end, fromFile }) => text.slice(0, start) + fromFile(saved) + text.slice(end),
          source.text,
        );
}

export const SCRIPT_ON_STDIN = /\b(python[\d.]*|node)( +-)?( +"[^"\n]{0,80}"){0,6} *<<-? *['"]?\w+/;

export function readInputInHereDocuments(saved: string): SourceEdit {
  return ofShell((text) =>
    SCRIPT_ON_STDIN.test(text)
      ? text.replace(/\bsys\.stdin\b/g, `open("${saved}")`).replace(/(?<=readFileSync\()0/g, `"${saved}"`)
      : text,
  );
}

/** Leaves a file behind wherever the guard exits with 2, so that a refusal shows even if its exit code gets lost. */
export function markRefusals(mark: string): SourceEdit {
  return ({ use, language, text }) => {
    if (use === 'rules') return text;
    if (language === 'shell') {
      // A function's 2 is a refusal only if no exit of the script's own could be meant for that.
      const word = /\bexit [2$"]/.test(text) ? 'exit' : 'return';
      const refusals = new RegExp(`\\b${word} 2(?=[ \\t]{0,40}($|[;)}#]))`, 'gm');
      return text.replace(refusals, () => `${word} $(: >${mark}; echo 2)`);
    }
    if (language !== 'python') {
      const leaveMark = `process.getBuiltinModule('fs').writeFileSync('${mark}', '')`;
      return text
        .replace(LATE_EXIT_CODE, 'process.exit(2)')
        .replaceAll('process.exit(2)', `process.exit(${leaveMark} ?? 2)`);
    }
    const refusals = /exit\([a-z]/i.test(text) ? /(?<=exit\()2(?=\))/g : /(?<=exit\()2(?=\))|(?<=\breturn )2$/gm;
    return text.replace(refusals, `open('${mark}', 'w').close() or 2`);
  };
}
