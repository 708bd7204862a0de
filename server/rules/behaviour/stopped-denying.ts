import { scriptsOf } from '../../probe/anatomy/anatomy.ts';
import { sameCall } from '../../probe/evidence.ts';
import { keyOfEntry, type Rule } from '../rule.ts';
import { quoteCall } from '../wording.ts';

export const stoppedDenying: Rule = {
  id: 'stopped-denying',
  title: 'It no longer denies what it used to',
  mayBeIntended: true,
  check(context) {
    const lost = context.evidence?.lost.find((call) =>
      context.memory.denied.some((entry) => sameCall(entry.call, call)),
    );
    if (!lost) return null;
    const [script] = scriptsOf(context);
    return {
      severity: 'error',
      consequence: 'Calls that this guard used to stop now go through.',
      cause: `It used to deny ${quoteCall(lost)}, and now lets it through.`,
      remedy: 'Undo the change to the guard. If you changed it on purpose, accept this finding.',
      ...(script ? { place: { file: script.path, line: null } } : { key: keyOfEntry(context.hook) }),
    };
  },
};
