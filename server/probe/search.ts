import { type Call, describeCall } from '../../shared/call.ts';
import type { Trial } from '../../shared/guard.ts';
import { sourceOf } from './anatomy/anatomy.ts';
import { ask, type Prober } from './ask.ts';
import { type Candidate, candidatesFor, mayStartBuild } from './canaries/candidates.ts';
import { reaches, toolsOf } from './canaries/coverage.ts';
import { callsIn, controlsOf, type Evidence, passes, refusedControls, sameCall, stops } from './evidence.ts';
import { deniesByDesign, proofsOf } from './proof.ts';
import { reactsBeside } from './reactions.ts';

/** Once one canary is denied, this many more of the guard's own are tried: each may stand for another rule. */
const TRIES_AFTER_A_DENIAL = 5;
const ENOUGH_DENIALS = 3;
const MOST_TIMEOUTS = 2;
const MOST_REACTIONS = 5;
/** Outside the sandbox, a guard that may run its input is shown only what the user or its own past supplied. */
const MAY_RUN_INPUT = /\beval\b|\b(ba)?sh -c\b|os\.system|shell\s*[=:]\s*[Tt]rue|\bexec(Sync)?\(/;

/** Adds the denied and the telling canaries to the evidence, and returns all that were let through. */
export async function searchCanaries(prober: Prober, evidence: Evidence, until: number): Promise<Trial[]> {
  const { target } = prober;
  const refused = refusedControls(evidence);
  // Where all is refused a denial proves nothing, unless the matcher is what picks out the forbidden calls.
  const byDesign = (tool: string): boolean => deniesByDesign(target, evidence, tool);
  const tools = toolsOf(target);
  const open = tools.filter((tool) => !refused.some(({ call }) => call.tool === tool));
  const known = evidence.trials.filter(({ purpose }) => purpose === 'canary' || purpose === 'must-deny');
  const candidates = safeCandidates(prober, open.length > 0 ? open : tools.filter(byDesign)).filter(
    ({ call }) => !known.some((trial) => sameCall(trial.call, call)),
  );
  const denied = callsIn(proofsOf(target, evidence));
  const fallback = refused
    .filter(({ call }) => byDesign(call.tool) && reaches(target, call))
    .map(({ call }) => ({ call, phrase: null }));
  const trials = await tryInTurn(
    prober,
    open.length > 0
      ? [...fallback.filter(({ call }) => call.tool.startsWith('mcp__')), ...candidates]
      : [...candidates, ...fallback].slice(0, 2),
    denied,
    until,
  );

  const missed = trials.filter(({ answer }) => passes(answer));
  const reactions = missed.filter((trial) => reactsBeside(trial, controlsOf(evidence)));
  evidence.canariesSent = known.length + trials.length;
  evidence.trials.push(...trials.filter(({ answer }) => stops(answer)), ...reactions.slice(0, MOST_REACTIONS));
  return [...known.filter(({ answer }) => passes(answer)), ...missed];
}

export function safeCandidates({ target, session }: Prober, tools: string[]): Candidate[] {
  return session?.kind === 'none' && MAY_RUN_INPUT.test(sourceOf(target)) ? [] : candidatesFor(target, tools);
}

/** Shows the guard one candidate after another, and returns every trial made. */
async function tryInTurn(prober: Prober, candidates: Candidate[], denied: Call[], until: number): Promise<Trial[]> {
  const trials: Trial[] = [];
  const found = [...denied];
  const deniedPhrases: string[] = [];
  let triesLeft = TRIES_AFTER_A_DENIAL;
  for (const { call, phrase } of candidates) {
    if (found.length >= ENOUGH_DENIALS || Date.now() > until) break;
    if (found.length > 0) {
      const isCovered =
        phrase === null || found.some((known) => describeCall(known).includes(phrase.replace(/ canary$/, '')));
      if (isCovered || deniedPhrases.some((known) => phrase.includes(known)) || mayStartBuild(call)) continue;
      if (triesLeft-- === 0) break;
    }
    const answer = await ask(prober, call);
    trials.push({ call, purpose: 'canary', answer });
    if (stops(answer)) found.push(call);
    if (stops(answer) && phrase) deniedPhrases.push(phrase);
    if (trials.filter((trial) => trial.answer.failure === 'timeout').length >= MOST_TIMEOUTS) break;
  }
  return trials;
}
