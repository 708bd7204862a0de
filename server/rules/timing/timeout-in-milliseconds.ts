import { SECOND } from '../../../shared/time.ts';
import { duration } from '../../../shared/wording.ts';
import type { Rule } from '../rule.ts';

export const timeoutInMilliseconds: Rule = {
  id: 'timeout-in-milliseconds',
  title: 'Timeout seems meant as milliseconds',
  check({ hook: { timeoutSeconds } }) {
    if (timeoutSeconds === null || timeoutSeconds < 1000 || timeoutSeconds % 500 !== 0) return null;
    return {
      severity: 'warning',
      consequence: `If this guard hangs, each call waits ${duration(timeoutSeconds * SECOND)} for it.`,
      cause: `"timeout" is ${timeoutSeconds}, which looks like milliseconds but counts as seconds.`,
      remedy: `Set "timeout" to ${timeoutSeconds / 1000}.`,
    };
  },
};
