import type { Answer } from '../../shared/guard.ts';
import { outcomeOf } from '../claude/outcome.ts';
import { selectHooks } from '../claude/select.ts';
import { type Evidence, sameCall } from '../probe/evidence.ts';
import { certainAnswer } from '../probe/prediction.ts';
import type { ExpectationOutcome } from '../rules/rule.ts';
import { eventOf } from './expectations.ts';
import type { Inventory, Subject } from './types.ts';

/** Judges the project's hooks together on each expectation, from what each hook answered in its own probe. */
export function judgeExpectations(
  { setup, subjects, expectations }: Inventory,
  evidence: (Evidence | null)[],
): ExpectationOutcome[] {
  return expectations.map((expectation) => {
    const event = eventOf(expectation.call);
    const chosen = selectHooks(setup, event, expectation.call).filter((selection) => selection.chosen);
    const answers = chosen.map(({ hook }) => {
      const index = setup.hooks.indexOf(hook);
      const subject = subjects[index] as Subject;
      const trial = evidence[index]?.trials.find(
        ({ call, purpose }) => purpose === expectation.kind && sameCall(call, expectation.call),
      );
      const answer: Answer | null = trial?.answer ?? certainAnswer(subject);
      return {
        hook,
        subject,
        decision: answer && !answer.cutShort ? answer.decision : null,
        durationMs: answer?.durationMs ?? 0,
      };
    });
    const { outcome, why } = outcomeOf(setup, event, answers);
    const isMet = outcome === 'unknown' ? null : (outcome === 'runs') === (expectation.kind === 'must-allow');
    return { ...expectation, isMet, why, asked: answers.map(({ subject }) => subject.id) };
  });
}
