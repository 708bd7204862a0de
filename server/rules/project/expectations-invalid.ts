import type { ProjectContext, Rule } from '../rule.ts';

export const expectationsInvalid: Rule<ProjectContext> = {
  id: 'expectations-invalid',
  title: 'guardwatch.json cannot be understood',
  check({ expectationErrors }) {
    return [...new Set(expectationErrors.map(({ file }) => file))].map((file) => ({
      // An expectation that is silently skipped would pass every check.
      severity: 'error',
      consequence: 'Some of your expectations are not being checked.',
      cause: expectationErrors
        .filter((error) => error.file === file)
        .slice(0, 3)
        .map(({ cause }) => cause)
        .join(' '),
      remedy: 'Write it like {"mustDeny": ["git push -f"], "mustAllow": ["git status"]}.',
      place: { file, line: null },
    }));
  },
};
