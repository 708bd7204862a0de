import { isBroken } from '../../../shared/states.ts';
import { blocksOnFailure } from '../../claude/verdict.ts';
import { canariesOf, controlsOf, refusedControls } from '../../probe/evidence.ts';
import { deniesByDesign, proofsOf } from '../../probe/proof.ts';
import { onFailureAbsent } from '../../rules/fail-mode/on-failure-absent.ts';
import { explainAnswer, quoteCall } from '../../rules/wording.ts';
import { isClosed, type Objection } from '../objections.ts';
import { foundBy, type Kind, type Proposal } from '../proposal.ts';
import { firstError, type Scene, type Standing, standingIn } from '../scene.ts';
import { setOptions } from '../settings-edit.ts';
import { timeoutToBlockWith } from '../timeouts.ts';
import { whyUntried } from '../untried.ts';

/** Sets a guard to block, with a timeout. It is offered only to a guard that is seen to pass its controls with it. */
export function blocking(standing: Standing): Pick<Proposal, 'edits' | 'obstacle' | 'demand'> {
  return {
    edits: [setOptions(standing.hook, { timeout: timeoutToBlockWith(standing), onFailure: 'block' })],
    obstacle: whyNotEvenTried(standing),
    demand: (after) => objectionIn(after, standing),
  };
}

function whyNotEvenTried(standing: Standing): string | null {
  const { hook, setup, name, evidence } = standing;
  const { version } = setup.launch;
  if (!blocksOnFailure({ ...hook, onFailureBlock: true }, version)) {
    return version
      ? `Claude Code ${version} ignores it, so it would only look safe. Update Claude Code first.`
      : 'No Claude Code version was found, so it may have no effect. Name yours with --claude-version.';
  }
  const obstacle = evidence && whyUntried(standing);
  if (obstacle)
    return `${name} cannot be tried, and if it fails on harmless calls this would refuse them all. ${obstacle}`;
  const failed = controlsOf(evidence).find(({ answer }) => answer.failure !== null || answer.cutShort !== null);
  return failed
    ? `It would lock you out. ${name} was shown the harmless ${quoteCall(failed.call)}. ${explainAnswer(failed.answer)}`
    : null;
}

function objectionIn(scene: Scene, before: Standing): Objection | null {
  const because = (reason: string): Objection => ({ id: null, reason });
  const after = standingIn(scene, before.id);
  if (!after || !isClosed(after)) return because(`It would have no effect: a later copy of ${before.name} decides.`);
  if (controlsOf(after.evidence).length === 0) return because(`${before.name} could not be shown a harmless call.`);
  const refused = refusedControls(after.evidence).find(({ call }) => !deniesByDesign(after, after.evidence, call.tool));
  if (refused) return because(`${before.name} refuses the harmless ${quoteCall(refused.call)}. Mend that first.`);
  if (isBroken(after.detail.state) && proofsOf(after, after.evidence).length === 0)
    return because(`It would have no effect: ${before.name} would still stop nothing. Mend that first.`);
  const warning = canariesOf(after.evidence).find(({ answer }) => answer.failure === 'exit-code');
  return warning && !firstError(before)
    ? because(
        `${before.name} exits ${warning.answer.exitCode} on ${quoteCall(warning.call)}, perhaps as a warning, and that would become a refusal.`,
      )
    : null;
}

export const blockOnFailure: Kind = {
  id: 'block-on-failure',
  propose: (scene) =>
    foundBy(scene, onFailureAbsent)
      // An explicit "continue" is the user's choice, and under an explicit "block" the fault is a later copy's.
      .filter(({ standing }) => standing.hook.entry.onFailure === undefined)
      .map((problem) => ({
        title: `Refuse calls when ${problem.standing.name} fails`,
        answers: [problem],
        ...blocking(problem.standing),
      })),
};
