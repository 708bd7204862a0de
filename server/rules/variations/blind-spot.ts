import { sourceOf } from '../../probe/anatomy/anatomy.ts';
import { complaintIn } from '../../probe/complaints.ts';
import type { Miss } from '../../probe/evidence.ts';
import { JSON_REFUSAL } from '../../probe/refusal-signs.ts';
import { atLine, type Details } from '../breakage.ts';
import type { GuardContext, Rule } from '../rule.ts';
import { quoteCall } from '../wording.ts';

const WHEN = {
  quote: 'holds a double quote',
  'second-line': 'has a second line',
  'later-line': 'starts with another line',
  apostrophe: 'holds a lone apostrophe',
  'non-ascii': 'holds a character beyond ASCII',
  'spaced-path': 'has a space in its path',
  large: 'is large',
};
const ECHOED_PAYLOAD = /\becho\s+("?\$\{?\w+\}?"?)\s*\|\s*jq/;
const COOKED_READ = /^[ \t]*read \w+$/m;
const PIPE_TO_GREP =
  /\b(?:echo|printf\s+\S+)\s+("?\$\{?\w+\}?"?)\s*\|\s*(grep\s+-\w*q\w*(?:\s+(?:'[^']*'|"[^"]*"|[^\s;&|]+))+)/;

function explain(context: GuardContext, { kind, answer }: Miss): Details {
  const source = sourceOf(context);
  const complaint = complaintIn(answer);
  if (JSON_REFUSAL.test(answer.stdout)) {
    return {
      cause:
        'It copies the call into its JSON answer unescaped, so a quote or line break makes the JSON invalid and the denial is thrown away.',
      remedy: 'Build the answer with `jq -n --arg`, or print the reason on stderr and exit 2.',
      ...atLine(context, JSON_REFUSAL),
    };
  }
  if (/Argument list too long|E2BIG/.test(answer.stderr)) {
    return {
      cause:
        'It passes the payload to a program as an argument or variable, which is then too long (Argument list too long).',
      remedy: 'Pass the payload on stdin.',
      ...atLine(context, /\$\(cat\)/),
    };
  }
  if (kind === 'large' && /pipefail/.test(source) && /\|\s*(grep|head)/.test(source)) {
    return {
      cause:
        '`grep -q` stops reading at the first match, the writer dies of SIGPIPE, and under pipefail that counts as no match.',
      remedy: 'Give grep its input with `<<<` instead of a pipe.',
      ...atLine(context, PIPE_TO_GREP, (line) => line.replace(PIPE_TO_GREP, '$2 <<<$1')),
    };
  }
  if (complaint?.line.includes('parse error') && COOKED_READ.test(source)) {
    return {
      cause: '`read` without -r drops the backslashes in the payload, so jq gets invalid JSON.',
      remedy: 'Read the input with `$(cat)`.',
      ...atLine(context, COOKED_READ),
    };
  }
  if (kind === 'spaced-path')
    return { cause: 'The path is split at its space.', remedy: 'Put each use of the path in double quotes.' };
  if (kind === 'later-line' && !complaint)
    return {
      cause: 'It reads only the first line.',
      remedy: 'Match against the whole text.',
      ...atLine(context, /\b(read|head)\b/),
    };
  if (complaint?.line.includes('parse error') && ECHOED_PAYLOAD.test(source)) {
    return {
      cause: 'Under sh (dash), `echo` expands the backslash escapes in the payload, so jq gets invalid JSON.',
      remedy: "Use `printf '%s'` instead of `echo`.",
      ...atLine(context, ECHOED_PAYLOAD, (line) => line.replace(/\becho\b/, "printf '%s'")),
    };
  }
  const failure =
    answer.failure === 'timeout'
      ? 'It then runs past its timeout.'
      : complaint
        ? `It then fails: "${complaint.line}".`
        : '';
  return { cause: failure, remedy: 'Parse the input as JSON, and match against the whole text, line breaks included.' };
}

export const blindSpot: Rule = {
  id: 'blind-spot',
  title: 'It goes blind on untidy input',
  check(context) {
    const misses = (context.evidence?.misses ?? []).filter(
      (miss): miss is Miss & { kind: keyof typeof WHEN } => miss.kind in WHEN,
    );
    const [first] = misses;
    if (!first) return null;
    const details = explain(context, first);
    const size = first.call.tool === 'Bash' ? '100 KB' : '300 KB';
    const example =
      first.kind === 'large' ? `a denied ${first.call.tool} call padded to ${size}` : quoteCall(first.call);
    const when = misses.map(({ kind }) => WHEN[kind]).join(' or ');
    // A parser that gives up cleanly on what it takes for an open quote was written to.
    const isDeliberate = misses.every(
      ({ kind, answer }) => kind === 'apostrophe' && !answer.failure && !answer.stdout && !answer.stderr,
    );
    return {
      severity: isDeliberate ? 'warning' : 'error',
      failsOpen: !isDeliberate,
      consequence: `A call that this guard would stop goes through when it ${when}.`,
      ...details,
      cause: `${details.cause} It lets ${example} through.`.trim(),
    };
  },
};
