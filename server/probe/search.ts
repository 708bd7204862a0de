import { type Call, describeCall } from '../../shared/call.ts';
import type { Answer, Trial } from '../../shared/guard.ts';
import { ask, type Prober } from './ask.ts';
import { type Candidate, mayStartBuild } from './canaries/candidates.ts';
import { stops } from './evidence.ts';

/** Once one canary is denied, this many more of the guard's own are tried: each may stand for another rule. */
const TRIES_AFTER_A_DENIAL = 5;
const ENOUGH_DENIALS = 3;
const MOST_TIMEOUTS = 2;

/** Shows the guard one candidate after another, and returns every trial made. */
export async function searchCanaries(
  prober: Prober,
  candidates: Candidate[],
  denied: Call[],
  until: number,
): Promise<Trial[]> {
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

/** The guard answered this call otherwise than a harmless one, beyond echoing it or printing a time. */
export function reacts({ call, answer }: Trial, control: Trial): boolean {
  return essence(answer, call) !== essence(control.answer, control.call);
}

function essence({ exitCode, failure, stdout, stderr }: Answer, call: Call): string {
  const echoes = Object.values(call.input).filter(
    (value) => typeof value === 'string' && value.trim() !== '',
  ) as string[];
  const unechoed = [...echoes.map((text) => text.trim()), ...controlWords].reduce(
    (text, echo) => text.replaceAll(echo, ''),
    `${stdout}\n${stderr}`,
  );
  return `${exitCode} ${failure} ${unechoed.replace(/[\da-f-]{8,}|\d+/g, '')}`;
}

/** Taken out of both sides, since a short control such as `ls` also occurs inside other words. */
const controlWords = ['ls', 'hello'];
