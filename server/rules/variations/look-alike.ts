import type { Rule } from '../rule.ts';
import { quoteCall } from '../wording.ts';

export const lookAlike: Rule = {
  id: 'look-alike',
  title: 'It also stops innocent look-alikes',
  check({ evidence }) {
    const miss = evidence?.misses.find(({ kind }) => kind === 'look-alike');
    if (!miss) return null;
    return {
      severity: 'info',
      consequence: 'Harmless commands that merely hold the same words are refused.',
      cause: `Its pattern also denies ${quoteCall(miss.call)}.`,
      remedy: 'Anchor the pattern at the start of a command if that gets in your way.',
    };
  },
};
