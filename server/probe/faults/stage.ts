import type { Call } from '../../../shared/call.ts';
import type { Answer, FaultResult } from '../../../shared/guard.ts';
import type { Copy } from '../agent/protocol.ts';
import { ask, copyWith, imagine, type Prober } from '../ask.ts';
import { passes, stops } from '../evidence.ts';
import { type Tracer, tracerFor } from '../trace/trace.ts';
import { canariesAtStake, type Fault, faultsOf, runsWithoutGit } from './catalogue.ts';
import { computedFileFaults } from './computed-files.ts';
import { withObservedFaults } from './observed.ts';

const MOST_CANARIES = 3;

/** Breaks a scratch copy of the guard in every way that we know, and sees whether its canaries are still stopped. */
export async function stageFaults(
  prober: Prober,
  denied: Call[],
  control: Call | undefined,
  until: number,
): Promise<FaultResult[]> {
  const { target } = prober;
  const firstAtStake = [...denied.slice(0, 1), ...denied.filter(runsWithoutGit).slice(0, 1)];
  const canaries = [...new Set([...firstAtStake, ...denied])].slice(0, MOST_CANARIES);
  const foreseen = [...faultsOf(target), ...computedFileFaults(target, canaries)];
  const tracer = await tracerFor(prober);
  const copy = foreseen.some(({ changes }) => changes) ? await copyWith(prober, []) : null;
  const stageable = copy ? await stillDenied(prober, copy, tracer, canaries, control) : [];
  const faults = copy && tracer ? withObservedFaults(foreseen, target, await tracer.read(), copy, canaries) : foreseen;

  async function answerTo(fault: Fault): Promise<Answer | null> {
    const { ending, changes, roots, withoutPackage } = fault;
    if (ending) return imagine(target, ending);
    if (!changes || stageable.length === 0 || Date.now() > until) return null;
    const broken = await copyWith(prober, changes, roots);
    const request = withoutPackage ? tracer?.without(withoutPackage) : undefined;
    let answer: Answer | null = null;
    for (const canary of broken ? canariesAtStake(fault, stageable) : []) {
      answer = await ask(prober, canary, { copy: broken ?? undefined, request });
      if (!stops(answer)) break;
    }
    return answer;
  }

  const results: FaultResult[] = [];
  for (const fault of faults.filter((each) => canariesAtStake(each, canaries).length > 0)) {
    const { kind, subject, label } = fault;
    const answer = await answerTo(fault);
    const result = answer && stops(answer) ? 'stops' : answer && passes(answer) ? 'lets-through' : 'not-staged';
    results.push({ kind, subject, label, result, exitCode: answer?.exitCode ?? null });
  }
  return results;
}

/** A fault says something only if the unbroken copy behaves like the guard. */
async function stillDenied(
  prober: Prober,
  copy: Copy,
  tracer: Tracer | null,
  canaries: Call[],
  control: Call | undefined,
): Promise<Call[]> {
  if (control && !passes(await ask(prober, control, { copy }))) return [];
  const denied: Call[] = [];
  for (const canary of canaries)
    if (stops(await (tracer?.watch(canary, copy) ?? ask(prober, canary, { copy })))) denied.push(canary);
  return denied;
}
