import { anyCall, type Slip } from './slip.ts';

const SYSTEM_VARIABLE = /^(HOME|PATH|PWD|USER|SHELL|LANG|TERM|TMPDIR|REPLY|RANDOM|(BASH|CLAUDE)_\w+)$/;

/** Two names that share one of these differ by one letter at most, case aside. */
function withOneLetterLost(name: string): string[] {
  const lower = name.toLowerCase();
  return [lower, ...[...lower].map((_, index) => lower.slice(0, index) + lower.slice(index + 1))];
}

/** The variable that a name which is never set was probably meant to be. */
function variableMeant(name: string, source: string): string {
  const assigned: string[] = source.match(/\b\w{3,60}(?=\+?=)/g) ?? [];
  if (assigned.includes(name) || isSetElsewhere(name, source)) return name;
  const spellings = withOneLetterLost(name);
  return assigned.find((other) => withOneLetterLost(other).some((rest) => spellings.includes(rest))) ?? name;
}

/** It gets its value otherwise than by `=`: from a loop, from `read`, or from the environment. */
function isSetElsewhere(name: string, source: string): boolean {
  const bound = `\\b(for|read|mapfile|readarray|getopts|printf -v)( [^\\n;<|]{0,200})? ${name}\\b`;
  const withDefault = `\\$\\{${name}:?[-+=?]`;
  return SYSTEM_VARIABLE.test(name) || new RegExp(`${bound}|${withDefault}`).test(source);
}

export const SHELL_SLIPS: Record<string, Slip> = {
  'quoted-variable': {
    languages: ['shell'],
    written: /(?<=\[\[ [^\n\]]{1,200} (?:==?|=~) )"(\$\{?\w+\}?)"(?= )/g,
    meant: ([, variable = '']) => variable,
    cause: 'The variable that holds its pattern is in quotes inside [[ ]], so bash compares it as literal text.',
    remedy: 'Take the quotes off that variable.',
  },
  'single-brackets': {
    languages: ['shell'],
    written: /(?<!\[)\[ ("?\$[\w{}"]{1,80} ==? [^\n\]*]{0,200}\*[^\n[\]]{0,200}) \](?!\])/g,
    meant: ([, test]) => `[[ ${test} ]]`,
    showsInPart: anyCall,
    cause: 'It matches a pattern inside single brackets, which compare literal text only.',
    remedy: 'Use [[ ]] in bash, or a `case` statement.',
  },
  'first-item': {
    languages: ['shell'],
    written: /(?<=\bfor \w+ in )"?\$\{?(\w+)\}?"?(?=;|$)/gm,
    meant: ([whole, name], source) => (new RegExp(`\\b${name}=\\(`).test(source) ? `"\${${name}[@]}"` : whole),
    showsInPart: anyCall,
    cause: 'It loops over an array without [@], which gives only the first item.',
    remedy: 'Loop over the array with [@], in double quotes.',
  },
  'set-in-pipeline': {
    languages: ['shell'],
    written: /^([ \t]*)([^\s|#][^\n|]{0,200}(?:\|[^\n|]{1,200}){0,4}?\| ?while\b)/gm,
    meant: ([, indent, pipeline]) => `${indent}shopt -s lastpipe; ${pipeline}`,
    cause: 'It notes a match in a loop at the end of a pipeline. That loop runs in a subshell, so the note is lost.',
    remedy: 'Feed the loop with `done < <(...)` instead of a pipe.',
  },
  'misspelt-variable': {
    languages: ['shell'],
    written: /(?<=\$\{?)[A-Za-z]\w{2,60}/g,
    meant: ([name], source) => variableMeant(name, source),
    cause: 'It tests a variable that is never set, because its name is misspelt, and so sees only empty text.',
    remedy: 'Correct the name. `set -u` makes such a slip an error.',
  },
  'answer-redirected': {
    languages: ['shell'],
    written: /^([^\n]{1,1000}?) (?:&>>?|1?>>?) ?[^\s&]{1,200}(?: 2>&1)?$/g,
    meant: ([, command = '']) => command,
    cause: 'Its command sends stdout to a file, so Claude Code never sees the JSON with which it denies a call.',
    remedy: 'Remove that redirection, or redirect only stderr.',
  },
};
