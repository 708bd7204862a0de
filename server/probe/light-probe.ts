import type { Answer, Trial } from '../../shared/guard.ts';
import { askUpToTwice, type Prober } from './ask.ts';
import { complaintIn } from './complaints.ts';
import { controlsOf, type Evidence } from './evidence.ts';

/** The renewed trials if one control, the first canaries and the expectations are answered as before. */
export async function answersAsBefore(prober: Prober, previous: Evidence, mostCanaries = 2): Promise<Trial[] | null> {
  const controls = controlsOf(previous);
  const canaries = previous.trials.filter(({ purpose }) => purpose === 'canary').slice(0, mostCanaries);
  const expectations = previous.trials.filter(({ purpose }) => purpose.startsWith('must'));
  const control = controls.find(({ call }) => call.tool === canaries[0]?.call.tool) ?? controls[0];
  const fresh = new Map<Trial, Answer>();
  for (const trial of [...(control ? [control] : []), ...canaries, ...expectations]) {
    const gist = (answer: Answer): string =>
      `${answer.decision} ${answer.failure} ${answer.cutShort} ${complaintIn(answer)?.kind}`;
    const isSame = (answer: Answer): boolean => gist(answer) === gist(trial.answer);
    const answer = await askUpToTwice(prober, trial.call, isSame);
    if (!isSame(answer)) return null;
    fresh.set(trial, answer);
  }
  return previous.trials.map((trial) => ({ ...trial, answer: fresh.get(trial) ?? trial.answer }));
}
