import { duration } from '../../../shared/wording.ts';
import { timeoutMs } from '../../claude/invocation.ts';
import { controlsOf } from '../../probe/evidence.ts';
import { broken, leaks, works } from '../breakage.ts';
import { keyOfEntry, type Rule } from '../rule.ts';
import { quoteCall } from '../wording.ts';

export const timedOut: Rule = {
  id: 'timed-out',
  title: 'It is slower than its timeout',
  helpersToo: true,
  check(context) {
    const late = (context.evidence?.trials ?? []).filter(
      ({ answer }) => answer.failure === 'timeout' && !answer.cutShort,
    );
    const control = late.find((trial) => controlsOf(context.evidence).includes(trial));
    // One slow run may be a busy machine; a control is always sent twice.
    const trial = control ?? (late.length > 1 && !works(context) ? late[0] : undefined);
    if (!trial) return null;
    const details = {
      cause: `It timed out on ${quoteCall(trial.call)}: it takes longer than its timeout of ${duration(timeoutMs(context.hook))}, and Claude Code then throws its answer away.`,
      remedy: 'Raise "timeout", which is in seconds, or make the guard faster.',
      key: keyOfEntry(context.hook),
    };
    return control ? broken(context, details) : leaks(details);
  },
};
