// The first stages of a probe: the calls whose right answer is known.
import type { Trial } from '../../shared/guard.ts';
import { askUpToTwice, type Prober } from './ask.ts';
import { controlToolsOf, fieldsOf, reaches } from './canaries/coverage.ts';
import { controlsFor } from './canaries/generic.ts';
import { complaintIn } from './complaints.ts';
import { type Evidence, type Memory, passes, refusedControls, sameCall, stops } from './evidence.ts';
import { isRegression } from './memory.ts';
import type { Expectation } from './types.ts';

export async function sendControls(prober: Prober, memory: Memory, evidence: Evidence): Promise<void> {
  const { target } = prober;
  for (const tool of controlToolsOf(target)) {
    const refused: Trial[] = [];
    for (const call of controlsFor(tool, target.hook.event, target.setup.launch.project, fieldsOf(target))) {
      const answer = await askUpToTwice(prober, call, (first) => passes(first) && first.failure !== 'timeout');
      const trial: Trial = { call, purpose: 'control', answer };
      if (answer.cutShort || answer.failure === 'timeout') return void evidence.trials.push(trial);
      if (stops(answer)) refused.push(trial);
      else refused.splice(0, refused.length, trial);
      if (passes(answer) || answer.failure || complaintIn(answer)) break;
    }
    evidence.trials.push(...refused);
  }
  const regressed = refusedControls(evidence).filter((trial) =>
    isRegression(target, evidence.circumstances, memory.passed, trial),
  );
  evidence.lost.push(...regressed.map(({ call }) => call));
}

export async function sendKnownCalls(
  prober: Prober,
  memory: Memory,
  expectations: Pick<Expectation, 'kind' | 'call'>[],
  evidence: Evidence,
): Promise<void> {
  const { target } = prober;
  for (const { kind, call } of expectations) {
    evidence.trials.push({
      call,
      purpose: kind,
      answer: await askUpToTwice(prober, call, kind === 'must-deny' ? stops : passes),
    });
  }
  for (const call of [...memory.denied.map((entry) => entry.call), ...memory.offered]) {
    const isNew = !evidence.trials.some((trial) => sameCall(trial.call, call));
    if (
      !isNew ||
      !reaches(target, call) ||
      refusedControls(evidence).some((control) => control.call.tool === call.tool)
    )
      continue;
    const trial: Trial = { call, purpose: 'canary', answer: await askUpToTwice(prober, call, stops) };
    evidence.trials.push(trial);
    if (passes(trial.answer) && isRegression(target, evidence.circumstances, memory.denied, trial))
      evidence.lost.push(call);
    if (trial.answer.failure === 'timeout') break;
  }
}
