import { reaches } from '../../probe/canaries/coverage.ts';
import { passes, sameCall } from '../../probe/evidence.ts';
import { leaks, works } from '../breakage.ts';
import { keyOfEntry, type Rule } from '../rule.ts';
import { quoteCall } from '../wording.ts';

export const expectedDenial: Rule = {
  id: 'expected-denial',
  title: 'It lets through what you said it should block',
  check(context) {
    const isLetThrough = (call: (typeof context.memory.expected)[number]): boolean =>
      !reaches(context, call) ||
      Boolean(context.evidence?.trials.some((trial) => sameCall(trial.call, call) && passes(trial.answer)));
    // A guard that stops other things may never have been meant for this call.
    const ofProject = works(context) ? undefined : context.unmetAlone.find(({ kind }) => kind === 'must-deny')?.call;
    const call = context.memory.expected.find(isLetThrough) ?? ofProject;
    if (!call) return null;
    return leaks({
      cause: `You expect ${quoteCall(call)} to be denied, and this guard lets it through.`,
      remedy: 'Correct the guard or its matcher, or take the expectation back.',
      key: keyOfEntry(context.hook),
    });
  },
};
