import type { Answer } from '../../../shared/guard.ts';
import { shorten } from '../../../shared/wording.ts';
import { readOutput } from '../../claude/output.ts';
import { JSON_REFUSAL } from '../../probe/refusal-signs.ts';
import { atLine, leaks } from '../breakage.ts';
import { refusalsOf } from '../refusals.ts';
import type { Rule } from '../rule.ts';
import { quoteCall } from '../wording.ts';

const RIGHT_ANSWERS: Record<string, string> = {
  PreToolUse:
    '{"hookSpecificOutput":{"hookEventName":"PreToolUse","permissionDecision":"deny","permissionDecisionReason":"..."}}',
  PermissionRequest: '{"hookSpecificOutput":{"hookEventName":"PermissionRequest","decision":{"behavior":"deny"}}}',
};

/** Completes "It denies the call, but ...". */
function whyUnread(event: string, { stdout, exitCode, failure }: Answer): string {
  if (failure === 'http') return `it answers with status ${exitCode}, and only the body of a 2xx answer is read`;
  if (!JSON_REFUSAL.test(stdout))
    return exitCode === 2
      ? `exit 2 means nothing on ${event}`
      : 'it prints the JSON on stderr, and only stdout is read';
  const firstLine = shorten(stdout.split('\n')[0] ?? '', 80);
  if (!stdout.startsWith('{'))
    return `other text on stdout ("${firstLine}") comes before the JSON, so all of it is taken for plain text`;
  if (/\}\s*\n\s*\{/.test(stdout))
    return `stdout holds a second JSON object (the first is ${firstLine}), so it does not parse as one`;
  const output = readOutput(event, stdout);
  if (output.kind === 'broken') return `its JSON is invalid and is thrown away. ${output.cause.replace(/\.$/, '')}`;
  if (output.kind !== 'json')
    return 'its JSON is cut off or followed by other text on stdout, so it is taken for plain text';
  if (output.value.continue === false) return '"continue": false ends the turn only after the call has run';
  const keys = new Set(stdout.match(/(?<=")\w+(?="\s*:)/g));
  return `its JSON does not say so with the keys that Claude Code reads on ${event} (it has ${[...keys].join(', ')})`;
}

export const denyNotRead: Rule = {
  id: 'deny-not-read',
  title: 'Its denial is not read',
  check(context) {
    const { event } = context.hook;
    const refusal = refusalsOf(context).find(({ way, answer }) => way === 'json' || answer.exitCode === 2);
    // Where only untidy input spoils the answer, blind-spot says why.
    const isSpoiltByInput = context.evidence?.misses.some(
      ({ kind, answer }) => kind === 'quote' && answer.failure === 'bad-output',
    );
    if (!refusal || (isSpoiltByInput && refusal.answer.failure === 'bad-output')) return null;
    const orExit =
      event === 'PermissionRequest' || context.hook.type === 'http' ? '' : ', or print the reason on stderr and exit 2';
    return leaks({
      cause: `It denies ${quoteCall(refusal.call)}, but ${whyUnread(event, refusal.answer)}.`,
      remedy: `Print exactly ${RIGHT_ANSWERS[event] ?? '{"decision":"block","reason":"..."}'} and nothing else on stdout${orExit}.`,
      ...atLine(context, /["'](deny|block)["']/i),
    });
  },
};
