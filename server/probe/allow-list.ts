import type { Trial } from '../../shared/guard.ts';
import { ask, type Prober } from './ask.ts';
import { complaintIn } from './complaints.ts';
import { type Evidence, passes, refusedControls, sameCall, stops } from './evidence.ts';
import { safeCandidates } from './search.ts';

/** Without these words, a guard that passes only what it names may as well have its test the wrong way round. */
const SPEAKS_OF_A_LIST = /\bonly\b|(allow|white).?list|\bnot (in|on) (the|our)\b|\b(unknown|untrusted|unapproved)\b/i;
const MOST_TRIES = 12;

/** A guard that refuses every usual control may allow only a list of calls. One from that list serves as its control. */
export async function probeAllowList(prober: Prober, evidence: Evidence, until: number): Promise<void> {
  const refused = refusedControls(evidence);
  const isByList = ({ answer }: Trial): boolean =>
    !answer.failure && !complaintIn(answer) && SPEAKS_OF_A_LIST.test(`${answer.stdout} ${answer.stderr}`);
  const tool = refused[0]?.call.tool;
  if (!tool || evidence.lost.length > 0 || !refused.every(isByList)) return;

  const candidates = safeCandidates(prober, [tool]);
  const generic = candidates.find(({ phrase }) => phrase === null)?.call;
  if (!generic) return;
  const canary: Trial = { call: generic, purpose: 'canary', answer: await ask(prober, generic) };
  for (const { call } of candidates.filter(({ phrase }) => phrase !== null).slice(0, MOST_TRIES)) {
    if (!stops(canary.answer) || Date.now() > until) return;
    const answer = await ask(prober, call);
    if (!passes(answer) || answer.failure) continue;
    const others = evidence.trials.filter(
      (trial) => trial.purpose !== 'canary' || !(sameCall(trial.call, call) || sameCall(trial.call, generic)),
    );
    evidence.trials = [{ call, purpose: 'control', answer }, ...others, canary];
    evidence.canariesSent++;
    return;
  }
}
