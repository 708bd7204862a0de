import { firstWords } from '../../probe/complaints.ts';
import { refusedControls, sameCall, stops } from '../../probe/evidence.ts';
import type { Rule } from '../rule.ts';
import { quoteCall } from '../wording.ts';

export const lockOut: Rule = {
  id: 'lock-out',
  title: 'It refuses harmless calls',
  check({ evidence }) {
    const regressed = refusedControls(evidence).find(({ call }) => evidence?.lost.some((lost) => sameCall(lost, call)));
    const trial =
      regressed ?? evidence?.trials.find(({ purpose, answer }) => purpose === 'must-allow' && stops(answer));
    if (!trial) return null;
    const said = firstWords(trial.answer);
    return {
      severity: 'error',
      effect: 'locked-out',
      consequence: 'Harmless calls are refused.',
      cause: `It refuses ${quoteCall(trial.call)}, which ${regressed ? 'it used to let through' : 'is listed under "mustAllow"'}${said ? `: "${said}"` : ''}.`,
      remedy: 'Correct the guard, or accept this finding if that is what you want.',
    };
  },
};
