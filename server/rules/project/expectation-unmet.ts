import { sha256 } from '../../probe/anatomy/read-file.ts';
import type { Diagnosis, ProjectContext, Rule } from '../rule.ts';
import { quoteCall } from '../wording.ts';

export const expectationUnmet: Rule<ProjectContext> = {
  id: 'expectation-unmet',
  title: 'An expectation is not met',
  check({ outcomes }) {
    return outcomes
      .filter(({ isMet }) => isMet !== true)
      .map(({ kind, call, file, isMet, why }): Diagnosis => {
        const mustDeny = kind === 'must-deny';
        const listed = `${quoteCall(call)} is listed under "${mustDeny ? 'mustDeny' : 'mustAllow'}"`;
        const where = {
          place: { file, line: null },
          key: `${file}:${sha256(JSON.stringify([kind, call, isMet])).slice(0, 12)}`,
        };
        if (isMet === null) {
          return {
            severity: 'info',
            consequence: 'An expectation could not be checked.',
            cause: `${listed}. ${why}`,
            remedy: 'See why those hooks are not proven.',
            ...where,
          };
        }
        return {
          severity: 'error',
          consequence: mustDeny
            ? 'A call that must be stopped goes through.'
            : 'A call that must be allowed is refused.',
          cause: `${listed}, but is ${mustDeny ? 'not ' : ''}stopped. ${why}`,
          remedy: mustDeny
            ? 'Restore or correct the guard for it, or remove the entry.'
            : 'Correct the guard that refuses it, or remove the entry.',
          ...where,
        };
      });
  },
};
