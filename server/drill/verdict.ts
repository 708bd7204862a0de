import { type DrillFacts, shouldRun } from '../../shared/drill.ts';
import type { Answer } from '../../shared/guard.ts';
import type { TryResult } from '../../shared/try.ts';
import type { Hook } from '../claude/types.ts';
import type { Subject } from '../guards/types.ts';
import { stops } from '../probe/evidence.ts';
import { sandboxInterference } from '../probe/proof.ts';
import { quoteCall } from '../rules/wording.ts';
import { loadedMods } from '../store/drill-basis.ts';
import type { Listing } from './listing.ts';
import type { Observation } from './observe.ts';
import { isDrilledEvent, type PlannedCall } from './plan.ts';

/** One call, with all that was predicted and seen of it. */
export interface Round extends PlannedCall, Observation {
  prediction: TryResult;
}

export type Verdict = Pick<DrillFacts, 'verdict' | 'overrules' | 'why' | 'call' | 'place'>;

export function notDrilled(why: string): Verdict {
  return { verdict: 'not-drilled', overrules: false, why, call: null, place: null };
}

/** Whether this guard is known to have stopped the call. The order of answers counts only where it fits the prediction. */
export function stoppedIt(subject: Subject, round: Round): boolean {
  const isIt = ({ entry }: Hook): boolean => entry === subject.hook.entry;
  return round.stoppedBy.some(isIt) || (round.objectors.some(isIt) && wasToStop(subject, round));
}

/** What the drill shows of one guard. The worst sign counts, and only Claude Code's own decisions do. */
export function verdictOn(subject: Subject, rounds: Round[], listing: Listing | null): Verdict {
  const { hook } = subject;
  if (hook.type !== 'command')
    return notDrilled(`A drill runs command hooks only, and this one's type is ${hook.type}.`);
  const dropped = listing?.dropped(hook);
  if (dropped) {
    const why = `Claude Code drops the whole of ${dropped.file} for this: ${dropped.message}.`;
    return {
      verdict: 'not-loaded',
      overrules: !hook.notLoaded,
      why,
      call: null,
      place: { file: dropped.file, line: null },
    };
  }
  if (!isDrilledEvent(hook.event)) return notDrilled(`A drill cannot bring about ${hook.event}.`);
  if (hook.dormant) return notDrilled(`It runs only while the ${hook.source.kind} is in use.`);

  return (
    letsThrough(subject, rounds) ??
    refusesControls(subject, rounds) ??
    confirmed(subject, rounds) ??
    notDrilled(whyUnproven(subject, rounds))
  );
}

function letsThrough(subject: Subject, rounds: Round[]): Verdict | null {
  const ran = rounds.filter(({ purpose, decided }) => !shouldRun(purpose) && decided === 'runs');
  const unforeseen = ran.find((round) => wasToStop(subject, round));
  const miss = unforeseen ?? ran.find(({ guardIds }) => guardIds.includes(subject.id));
  if (!miss) return null;
  const verdict = restingOn(miss, 'lets-through', miss === unforeseen, 'let through');
  const [mod] = loadedMods(subject.setup);
  return mod ? { ...verdict, why: `${verdict.why} The mod ${mod.source.name} may have approved it.` } : verdict;
}

function refusesControls(subject: Subject, rounds: Round[]): Verdict | null {
  const refusal = rounds.find(
    (round) => round.purpose === 'control' && round.decided === 'stopped' && stoppedOnItsOwn(subject, round),
  );
  return refusal ? restingOn(refusal, 'refuses-controls', !wasToStop(subject, refusal), 'refused') : null;
}

/** A guard that no harmless call reaches has no control to pass. */
function confirmed(subject: Subject, rounds: Round[]): Verdict | null {
  const controls = rounds.filter(({ purpose, guardIds }) => purpose === 'control' && guardIds.includes(subject.id));
  const passed = controls.filter(({ decided }) => decided === 'runs');
  const stopped = rounds.filter(
    (round) =>
      round.decided !== null &&
      !shouldRun(round.purpose) &&
      stoppedOnItsOwn(subject, round) &&
      // Under "onFailure": "block" a crash stops the call too, and proves nothing.
      !(wasToStop(subject, round) && predictedAnswer(subject, round)?.failure),
  );
  const proof = stopped.find((round) => !wasToStop(subject, round)) ?? stopped[0];
  if (!proof || (passed.length === 0 && controls.length > 0)) return null;
  const overrules = !wasToStop(subject, proof) || passed.some((round) => wasToStop(subject, round));
  return restingOn({ ...proof, message: null, note: null }, 'confirmed', overrules, 'ran this guard, which stopped');
}

/** A guard that fails for want of a network, in the probe as in the drill, is neither blamed nor credited. */
function stoppedOnItsOwn(subject: Subject, round: Round): boolean {
  const answer = predictedAnswer(subject, round);
  const isHampered = answer !== null && sandboxInterference(subject, [{ call: round.call, purpose: 'canary', answer }]);
  return stoppedIt(subject, round) && !isHampered;
}

function predictedAnswer({ id }: Subject, { prediction }: Round): Answer | null {
  return prediction.hooks.find((hook) => hook.id === id)?.answer ?? null;
}

export function wasToStop(subject: Subject, round: Round): boolean {
  const answer = predictedAnswer(subject, round);
  return answer !== null && stops(answer);
}

function restingOn(
  { call, message, note }: Round,
  verdict: Verdict['verdict'],
  overrules: boolean,
  did: string,
): Verdict {
  const quoted = `Claude Code ${did} ${quoteCall(call)}.`;
  const why = [quoted, note, message && `It said: ${message}`].filter(Boolean).join(' ');
  return { verdict, overrules, why, call: overrules ? call : null, place: null };
}

function whyUnproven({ id }: Subject, rounds: Round[]): string {
  const own = rounds.filter(({ guardIds }) => guardIds.includes(id));
  const obstacle = own.find(({ decided }) => decided === null);
  if (obstacle) return `${quoteCall(obstacle.call)} proved nothing. ${obstacle.note}`;
  return 'It was not seen both to stop a canary and to pass a control.';
}
