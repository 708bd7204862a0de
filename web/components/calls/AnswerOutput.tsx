import type { ReactNode } from 'react';
import type { Decision } from '../../../shared/call.ts';
import type { Answer } from '../../../shared/guard.ts';
import { duration } from '../../../shared/wording.ts';
import { CodeBlock, Disclosure, type Tone } from '../kit/index.ts';

const DECISIONS: Record<Decision, string> = {
  deny: 'Denied',
  defer: 'Deferred',
  ask: 'Asks first',
  allow: 'Approved',
  none: 'Let through',
};

const FAILURES: Record<NonNullable<Answer['failure']>, string> = {
  'cannot-start': 'Could not start',
  'exit-code': 'Failed',
  timeout: 'Timed out',
  'bad-output': 'Unreadable answer',
  http: 'Request failed',
};

/** "Denied", "Timed out, let through". */
export function answerLabel({ decision, failure, cutShort }: Answer): string {
  if (cutShort) return 'Cut short';
  return failure ? `${FAILURES[failure]}, ${DECISIONS[decision].toLowerCase()}` : DECISIONS[decision];
}

/** `stopping` and `passing` are the tones for a sound answer of either kind. */
export function answerTone({ decision, failure, cutShort }: Answer, stopping: Tone, passing?: Tone): Tone | undefined {
  if (cutShort) return 'unproven';
  if (failure) return 'error';
  return decision === 'none' || decision === 'allow' ? passing : stopping;
}

/** The raw evidence, folded. */
export function AnswerOutput({ answer }: { answer: Answer }): ReactNode {
  const { exitCode, durationMs, stdout, stderr } = answer;
  const summary = `${exitCode === null ? 'Ended' : `Returned ${exitCode}`} after ${duration(durationMs)}`;
  const streams = Object.entries({ stdout, stderr }).filter(([, text]) => text.trim());
  if (streams.length === 0) return <p className="muted small">{summary}, no output</p>;
  return (
    <Disclosure summary={summary}>
      {streams.map(([name, text]) => (
        <CodeBlock key={name}>{`${name}: ${text.trim()}`}</CodeBlock>
      ))}
    </Disclosure>
  );
}
