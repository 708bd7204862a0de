import { type Call, describeCall } from '../../shared/call.ts';
import type { Answer } from '../../shared/guard.ts';
import { redact } from '../../shared/redact.ts';
import { shorten } from '../../shared/wording.ts';
import { eventInfo } from '../claude/events.ts';
import { parseMatcher } from '../claude/matcher.ts';
import type { Hook } from '../claude/types.ts';

const FAILURES: Record<NonNullable<Answer['failure']>, (answer: Answer) => string> = {
  'cannot-start': () => 'could not be started or reached',
  'exit-code': ({ exitCode }) => `failed with exit code ${exitCode}`,
  timeout: () => 'ran past its timeout',
  'bad-output': () => 'gave an answer that Claude Code cannot read',
  http: ({ exitCode }) => `answered with status ${exitCode}`,
};
const DECISIONS: Record<Answer['decision'], string> = {
  deny: 'It denies the call.',
  ask: 'It has Claude Code ask you first.',
  defer: 'It defers the call, which holds it only under claude -p.',
  allow: 'It approves the call.',
  none: 'It has no objection.',
};
export const CUT_SHORT: Record<NonNullable<Answer['cutShort']>, string> = {
  deadline: 'was still running when guardwatch stopped waiting',
  output: 'printed more than 24 MB of output',
  resources: 'used more processes or memory than the sandbox allows',
};

export const BLOCK = '`"onFailure": "block"`';

/** The page sets what stands between backticks as code. */
export function code(text: string): string {
  return `\`${text}\``;
}

/** What a hook checks, as the subject of a sentence: "Bash calls", "Prompts". */
export function callsOf(hook: Hook): string {
  if (hook.event === 'UserPromptSubmit') return 'Prompts';
  if (!eventInfo(hook.event)?.hasTool) return `${hook.event} events`;
  const matcher = parseMatcher(hook.matcher);
  const isShort = matcher.kind === 'names' && matcher.names.length > 0 && matcher.names.length <= 3;
  return isShort ? `${new Intl.ListFormat('en').format(matcher.names)} calls` : 'Tool calls';
}

export function quoteCall(call: Call): string {
  return code(shorten(redact(describeCall(call)).replaceAll('\n', '\\n'), 140));
}

export function explainAnswer(answer: Answer): string {
  if (answer.cutShort) return `It ${CUT_SHORT[answer.cutShort]}.`;
  if (!answer.failure) return DECISIONS[answer.decision];
  const failure = `It ${FAILURES[answer.failure](answer)}`;
  return answer.decision === 'deny'
    ? `${failure}, and Claude Code refuses the call.`
    : `${failure}, and Claude Code goes on without it.`;
}
