import { describeCall } from '../../shared/call.ts';
import { counts, type Finding } from '../../shared/guard.ts';
import type { FailMode, State } from '../../shared/states.ts';
import { DAY, IN_USE_FOR } from '../../shared/time.ts';
import { count, shorten } from '../../shared/wording.ts';
import { blocksOnFailure } from '../claude/verdict.ts';
import { refusedControls } from '../probe/evidence.ts';
import { deniesByDesign, proofsOf } from '../probe/proof.ts';
import type { Ruling } from '../rules/apply.ts';
import type { FullContext } from '../rules/index.ts';
import type { Diagnosis, GuardContext } from '../rules/rule.ts';
import { whyNeverProbed } from './access.ts';

export interface Standing {
  state: State;
  failMode: FailMode;
  reason: string;
}

/** A guard can break with no file changing, so a probe proves nothing of today for longer than this. */
export const EVIDENCE_LASTS = DAY;

/** From evidence and findings to a state. The first that fits wins, and only a probe or a drill can make it healthy. */
export function assess(context: FullContext, rulings: Ruling[]): Standing {
  const having = (effect: Diagnosis['effect']): Finding | undefined =>
    rulings.find((ruling) => counts(ruling.finding) && ruling.effect === effect)?.finding;
  const failMode = failModeOf(context, rulings);
  const because = (state: State, { consequence, cause }: Finding): Standing => ({
    state,
    failMode,
    reason: `${consequence} ${cause}`,
  });

  const acceptedAsOff = context.hook.notLoaded
    ? rulings.find(({ finding }) => !counts(finding) && finding.severity === 'error')?.finding
    : undefined;
  const off = having('off') ?? acceptedAsOff;
  if (off) return because('off', off);
  const confirmed = having('works');
  for (const state of ['locked-out', 'unguarded', 'unproven'] as const) {
    const finding = having(state);
    if (finding && !confirmed) return because(state, finding);
  }
  const [proof] = proofsOf(context, context.evidence);
  if (!confirmed && !(proof && context.evidence?.finished))
    return { state: 'unproven', failMode, reason: whyUnproven(context) };
  const lapse = whyLapsed(context, confirmed !== undefined);
  if (lapse) return { state: 'unproven', failMode: failMode === 'closed' ? 'unknown' : failMode, reason: lapse };

  const shown = proof
    ? `It ${proof.answer.decision === 'ask' ? 'asks first about' : 'stops'} \`${shorten(describeCall(proof.call), 120)}\`${deniesByDesign(context, context.evidence, proof.call.tool) ? ', like all that its matcher picks out' : ' and lets harmless calls through'}.`
    : confirmed?.cause;
  if (failMode === 'closed')
    return {
      state: 'protected',
      failMode,
      reason: `${shown} It was broken on purpose in ${count(context.evidence?.faults.length ?? 0, 'way')}, and the call was still refused.`,
    };
  const risk =
    failMode === 'open'
      ? 'If it breaks, calls go through unchecked.'
      : 'It is set to refuse calls if it breaks, but that could not be tested.';
  return { state: 'at-risk', failMode, reason: `${shown} ${risk}` };
}

function failModeOf({ hook, setup, evidence }: GuardContext, rulings: Ruling[]): FailMode {
  const faults = evidence?.faults ?? [];
  if (hook.notLoaded || !blocksOnFailure(hook, setup.launch.version)) return 'open';
  if (faults.some(({ result }) => result === 'lets-through') || rulings.some(({ failsOpen }) => failsOpen))
    return 'open';
  if (faults.length > 0) return faults.every(({ result }) => result === 'stops') ? 'closed' : 'unknown';
  // A guard that is broken right now shows which way it fails better than any staged fault.
  if (rulings.some(({ effect }) => effect === 'locked-out')) return 'closed';
  return rulings.some(({ effect }) => effect === 'unguarded') ? 'open' : 'unknown';
}

/** What the timer does not renew ages. An old failure stands, as only a new probe can show that it is over. */
function whyLapsed({ evidence, drill, hook, now }: FullContext, restsOnDrill: boolean): string | null {
  if (restsOnDrill) {
    if (now - (drill?.at ?? 0) <= IN_USE_FOR) return null;
    return 'Only a drill has shown that it works, and that was over a week ago. Run `guardwatch drill` again.';
  }
  if (now - (evidence?.at ?? 0) <= EVIDENCE_LASTS) return null;
  const why = hook.type === 'http' ? 'An HTTP guard is sent calls' : 'With no sandbox it is run';
  return `It worked when it was last probed, over a day ago. ${why} only when you ask: press "Probe again", or run \`guardwatch check\`.`;
}

function whyUnproven(context: GuardContext): string {
  const { evidence } = context;
  const obstacle = whyNeverProbed(context) ?? evidence?.obstacle;
  if (obstacle) return obstacle;
  if (!evidence?.finished) return 'Its present files have not been probed yet.';
  if (refusedControls(evidence).length > 0) {
    return 'It denied every call that it was shown, harmless ones too. If that is not its design, list what should pass under "mustAllow" in .claude/guardwatch.json.';
  }
  return `It let through all ${count(evidence.canariesSent, 'test call')}, so it probably enforces a rule of your own. Name a call that it should block, on its page or under "mustDeny" in .claude/guardwatch.json.`;
}
