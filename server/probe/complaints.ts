import type { Answer, Place } from '../../shared/guard.ts';
import { shorten } from '../../shared/wording.ts';

export type ComplaintKind = 'sandbox' | 'bashism' | 'module' | 'program' | 'syntax' | 'usage' | 'file' | 'crash';

/** An error message in a hook's output that shows something inside it failed. */
export interface Complaint {
  kind: ComplaintKind;
  /** The line that says so. */
  line: string;
  /** The program, module or file that it names. */
  subject: string | null;
  /** Where in a script, if the output says. */
  place: Place | null;
}

/** The first pattern that fits decides. */
const PATTERNS: [ComplaintKind, RegExp][] = [
  [
    'sandbox',
    /Read-only file system|\bEROFS\b|Network is unreachable|\b(ENETUNREACH|EAI_AGAIN|ENOTFOUND|ECONNREFUSED|ENOTCACHED)\b|resolve host|name resolution|Connection refused|(Failed|Cannot|Couldn't|could not) (to )?connect|fetch failed|network (connectivity|was|is) disabled|not found in the cache|\.sock\b|Operation not permitted/i,
  ],
  [
    'bashism',
    /: \d+: (?:(\[\[|source|declare|function|shopt|mapfile): not found|set: Illegal option|Bad substitution|Syntax error: (?:redirection|"\(") unexpected|\[: .*unexpected operator|read: Illegal option)/,
  ],
  [
    'module',
    /No module named '([^']+)'|Cannot find (?:module|package) '([^']+)'|cannot import name '([^']+)'|cannot load such file -- (\S+)/,
  ],
  [
    'program',
    /: ([^\s:]+): (?:command )?not found|command not found: (\S+)|env: [‘']?([^\s’':]+)[’']?: No such file|spawn(?:Sync)? (\S+) ENOENT/,
  ],
  [
    'syntax',
    /: syntax error|: Syntax error|\b(?:Syntax|Indentation|Tab)Error\b(?!.*JSON)|unexpected (?:EOF|end of file)/,
  ],
  [
    'usage',
    /^(e?grep|sed|awk|jq|tr|cut): (?:.*(?:unrecognized|invalid|illegal|unknown) option|Unmatched|Invalid |.*compile error|error: |-e expression)/m,
  ],
  [
    'file',
    /([^\s:]+): (?:No such file or directory|Permission denied)|(?:can't open file|cannot open|Can't open|No such file or directory:|ENOENT: [^,]+, \w+) '?([^\s':]+)/,
  ],
  [
    'crash',
    /^\w*(?:Error|Exception)\b[:\s].*|: unbound variable|: parameter not set|^(?:jq: error|parse error)|Argument list too long|Segmentation fault|^panic: |: error: (?:the following|unrecognized) arguments|\/dev\/tty: No such device/m,
  ],
];
const PLACES = [
  /File "(\/[^"]+)", line (\d+)(?![\s\S]*File ")/,
  /^(\/[^:\n]+): (?:line )?(\d+):/m,
  /(?:file:\/\/|^|\()(\/[^:\n()]+):(\d+)\b/m,
];

export function complaintIn({ stderr, stdout }: Answer): Complaint | null {
  for (const [kind, pattern] of PATTERNS) {
    // A caught import error is often reported on stdout, as a message to the user.
    const output = kind === 'module' ? `${stderr}\n${stdout}` : stderr;
    const match = pattern.exec(output);
    if (!match || (kind === 'crash' && isOwnWords(match[0], stderr))) continue;
    const line = output.slice(output.lastIndexOf('\n', match.index) + 1).split('\n')[0] ?? '';
    const [, file, number] = PLACES.map((place) => place.exec(stderr)).find(Boolean) ?? [];
    return {
      kind,
      line: shorten(line.trim(), 240),
      subject: match.slice(1).find(Boolean) ?? null,
      place: file ? { file, line: Number(number) } : null,
    };
  }
  return null;
}

/** "Error: force pushes are not allowed" is a refusal. An exception comes with a trace. */
function isOwnWords(line: string, stderr: string): boolean {
  return /^\w*(Error|Exception)/.test(line) && !/Traceback|^\s+at .*:\d+/m.test(stderr);
}

/** The first line that a hook said, for quoting. */
export function firstWords({ stderr, stdout }: Answer): string {
  return shorten((stderr || stdout).split('\n')[0] ?? '', 200);
}
