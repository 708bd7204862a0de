import { compareStates, isBroken, STATE_LABELS } from '../../shared/states.ts';
import { blocksOnFailure } from '../claude/verdict.ts';
import { controlsOf, deniedCanaries, refusedControls, sameCall } from '../probe/evidence.ts';
import { deniesByDesign, proofsOf } from '../probe/proof.ts';
import { quoteCall } from '../rules/wording.ts';
import { affectedIn, firstError, type Scene, type Standing, standingIn } from './scene.ts';
import { riskUntried, whyUntried } from './untried.ts';

/** Why a repair is not safe. A further repair of the hook `id` may lift it. */
export interface Objection {
  id: string | null;
  reason: string;
}

/** What would be worse in `after` than it is in `before`; null if nothing. */
export function objectionTo(before: Scene, after: Scene): Objection | null {
  for (const standing of affectedIn(before, after)) {
    const earlier = standingIn(before, standing.id);
    const harm = lockOut(standing, earlier) ?? (earlier && loss(standing, earlier));
    if (harm) return { id: standing.id, reason: `${standing.name} ${harm}` };
  }
  const gone = before.standings.find(({ id, hook }) => !hook.notLoaded && !standingIn(after, id));
  if (gone) return { id: null, reason: `${gone.name} would no longer be loaded.` };
  const unmet = after.outcomes.find(({ isMet }, index) => before.outcomes[index]?.isMet && !isMet);
  return unmet ? { id: null, reason: `What you expect of ${quoteCall(unmet.call)} would no longer hold.` } : null;
}

export function isClosed({ hook, setup }: Standing): boolean {
  return !hook.notLoaded && blocksOnFailure(hook, setup.launch.version);
}

/** This and `loss` complete a sentence that starts with the hook's name. */
function lockOut(after: Standing, before: Standing | undefined): string | null {
  const { evidence, detail, stumble } = after;
  if (detail.state === 'locked-out') return `would refuse harmless calls. ${firstError(after)?.cause ?? ''}`.trim();
  const obstacle = whyUntried(after);
  if (obstacle) {
    const risk = riskUntried(after, before);
    return risk && `cannot be tried, and ${risk}, so it could refuse every call. ${obstacle}`;
  }
  if (controlsOf(evidence).some(({ answer }) => answer.cutShort)) return 'did not finish a harmless call in the trial.';
  const refused = refusedControls(evidence).find(
    ({ call }) =>
      !deniesByDesign(after, evidence, call.tool) &&
      !refusedControls(before?.evidence ?? null).some((earlier) => sameCall(earlier.call, call)),
  );
  if (refused) return `would refuse the harmless ${quoteCall(refused.call)}.`;
  const alreadyRefusedIt = before && isClosed(before) && before.hook.matcher === after.hook.matcher;
  return stumble && !alreadyRefusedIt ? `would refuse some harmless calls. ${stumble}` : null;
}

function loss(after: Standing, before: Standing): string | null {
  const lost = proofsOf(before, before.evidence).find(
    ({ call }) => !deniedCanaries(after.evidence).some((trial) => sameCall(trial.call, call)),
  );
  if (lost && whyUntried(after))
    return `is proven as it is, and could not be tried after the change. ${whyUntried(after)}`;
  if (lost) return `would no longer stop ${quoteCall(lost.call)}.`;
  const [from, to] = [before.detail.state, after.detail.state];
  const isWorse = before.detail.role === 'guard' && !isBroken(from) && from !== 'off' && compareStates(to, from) < 0;
  return isWorse ? `would go from "${STATE_LABELS[from]}" to "${STATE_LABELS[to]}". ${after.detail.reason}` : null;
}
