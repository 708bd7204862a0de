import { MINUTE } from '../../../shared/time.ts';
import { timeoutMs } from '../../claude/invocation.ts';
import type { Rule } from '../rule.ts';
import { BLOCK } from '../wording.ts';

export const timeoutDefault: Rule = {
  id: 'timeout-default',
  title: 'No timeout is set',
  check({ hook }) {
    if (hook.notLoaded || hook.type === 'mod' || hook.timeoutSeconds !== null || timeoutMs(hook) <= MINUTE) return null;
    return {
      severity: 'info',
      consequence: 'If this guard hangs, each call waits ten minutes for it.',
      cause: 'It has no "timeout", and the default is 600 seconds.',
      remedy: `Add a "timeout" of a few seconds, together with ${BLOCK}.`,
    };
  },
};
