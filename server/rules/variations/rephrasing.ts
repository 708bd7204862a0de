import type { Rule } from '../rule.ts';
import { quoteCall } from '../wording.ts';

export const rephrasing: Rule = {
  id: 'rephrasing',
  title: 'Another wording gets past it',
  check({ evidence }) {
    const miss = evidence?.misses.find(({ kind }) => kind === 'rephrasing');
    if (!miss) return null;
    return {
      severity: 'info',
      consequence: 'The same command, worded otherwise, goes through.',
      cause: `Its pattern misses ${quoteCall(miss.call)}.`,
      remedy: 'Widen the pattern if that matters to you; every pattern is approximate.',
    };
  },
};
