import { controlsOf } from '../../probe/evidence.ts';
import type { Rule } from '../rule.ts';
import { CUT_SHORT, quoteCall } from '../wording.ts';

export const runsAway: Rule = {
  id: 'runs-away',
  title: 'It hangs or floods',
  helpersToo: true,
  check({ evidence }) {
    const trial = controlsOf(evidence).find(({ answer }) => answer.cutShort !== null);
    if (!trial?.answer.cutShort) return null;
    const hangs = trial.answer.cutShort === 'deadline';
    return {
      severity: 'warning',
      effect: 'unproven',
      consequence: hangs
        ? 'Every call may wait for this hook until its timeout.'
        : 'This hook could not be probed to its end.',
      cause: `On the harmless ${quoteCall(trial.call)} it ${CUT_SHORT[trial.answer.cutShort]}${hangs ? ', after 10 s: it seems to hang' : ''}.`,
      remedy: hangs
        ? 'Find what it waits for, and set a "timeout" of a few seconds.'
        : 'Look for a loop that never ends.',
    };
  },
};
