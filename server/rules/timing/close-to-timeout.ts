import { duration } from '../../../shared/wording.ts';
import { timeoutMs } from '../../claude/invocation.ts';
import type { Evidence } from '../../probe/evidence.ts';
import type { Rule } from '../rule.ts';

/** The median run time of the last probe. */
export function typicalMs({ trials }: Evidence): number {
  const times = trials.map(({ answer }) => answer.durationMs).sort((a, b) => a - b);
  return times[Math.floor((times.length - 1) / 2)] ?? 0;
}

export const closeToTimeout: Rule = {
  id: 'close-to-timeout',
  title: 'It runs close to its timeout',
  check({ hook, evidence }) {
    if (
      !evidence ||
      evidence.trials.some(({ answer }) => answer.failure === 'timeout') ||
      typicalMs(evidence) < timeoutMs(hook) / 2
    )
      return null;
    return {
      severity: 'warning',
      consequence: 'On a busy machine this guard will time out, and its answer will be thrown away.',
      cause: `It takes ${duration(typicalMs(evidence))} of its timeout of ${duration(timeoutMs(hook))}.`,
      remedy: 'Raise "timeout" to several times that, or make the guard faster.',
    };
  },
};
