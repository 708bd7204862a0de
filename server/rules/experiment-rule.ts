import { type Misconception, refusedControls } from '../probe/evidence.ts';
import { broken, type Details, leaks, works } from './breakage.ts';
import type { GuardContext, Rule } from './rule.ts';
import { quoteCall } from './wording.ts';

/** A rule for a guard that told a canary from a control only once it was run in the way that it wrongly expects. */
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
      const [refused] = works(context) ? [] : refusedControls(context.evidence);
      if (refused)
        return broken(context, {
          ...details,
          cause: `${details.cause} So it refuses even ${quoteCall(refused.call)}.`,
        });
      return leaks({
        ...details,
        cause: `${details.cause} So it lets ${quoteCall(experiment.call)} through, which it is written to deny.`,
      });
    },
  };
}
