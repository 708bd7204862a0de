import type { Misconception } from '../../probe/evidence.ts';
import { type Details, leaks } from '../breakage.ts';
import type { GuardContext, Rule } from '../rule.ts';
import { quoteCall } from '../wording.ts';

/** A rule for a guard that denied a call only once it was run in the way that it wrongly expects. */
export function experimentRule(
  id: string,
  title: string,
  misconceptions: Misconception[],
  explain: (context: GuardContext) => Details,
): Rule {
  return {
    id,
    title,
    check(context) {
      const experiment = context.evidence?.experiment;
      if (!experiment || !misconceptions.includes(experiment.misconception)) return null;
      const details = explain(context);
      return leaks({
        ...details,
        cause: `${details.cause} So it lets ${quoteCall(experiment.call)} through, which it is written to deny.`,
      });
    },
  };
}
