import { randomUUID } from 'node:crypto';
import type { Call } from '../../shared/call.ts';
import type { Trial } from '../../shared/guard.ts';
import { SECOND } from '../../shared/time.ts';
import { probeAllowList } from './allow-list.ts';
import { codeOf } from './anatomy/anatomy.ts';
import { ask, type Prober } from './ask.ts';
import { complaintIn } from './complaints.ts';
import {
  blankEvidence,
  callsIn,
  controlsOf,
  type Evidence,
  type Memory,
  passes,
  refusedControls,
  stops,
} from './evidence.ts';
import { findHiddenError } from './experiments/hidden-errors.ts';
import { type Doubt, findMisconception } from './experiments/misconceptions.ts';
import { stageFaults } from './faults/stage.ts';
import { sendControls, sendKnownCalls } from './known-calls.ts';
import { circumstancesOf } from './memory.ts';
import { certainAnswer } from './prediction.ts';
import { proofsOf } from './proof.ts';
import { canRefuse, objects } from './refusal-signs.ts';
import { safeCandidates, searchCanaries } from './search.ts';
import { traceCall } from './trace/trace.ts';
import { withTracedFiles } from './trace/traced-files.ts';
import type { Expectation, Target } from './types.ts';
import { findMisses } from './variations.ts';

/** What is already known when a probe starts. */
export interface Knowledge {
  memory: Memory;
  /** Those that reach this hook. */
  expectations: Pick<Expectation, 'kind' | 'call'>[];
}

/** After this a stage starts no further run. */
const STAGE_BUDGET_MS = 15 * SECOND;

function stageDeadline(): number {
  return Date.now() + STAGE_BUDGET_MS;
}

/** The whole examination: controls, known canaries, a search for more, then variations and faults. */
export async function probeGuard(
  prober: Prober,
  { memory, expectations }: Knowledge,
  onEarlyResult?: (evidence: Evidence) => void,
): Promise<Evidence> {
  const { target, session } = prober;
  const evidence = { ...blankEvidence(circumstancesOf(target), Date.now()), sandbox: session?.kind ?? null };

  await sendControls(prober, memory, evidence);
  if (controlsOf(evidence).some(({ answer }) => answer.cutShort !== null)) return evidence;
  await sendKnownCalls(prober, memory, expectations, evidence);
  if (evidence.lost.length > 0) onEarlyResult?.({ ...evidence, finished: false });
  if (cannotAnswer(target, evidence)) return evidence;

  const [control] = controlsOf(evidence);
  evidence.trace = control ? await traceCall(prober, control.call) : null;
  const informed = { ...prober, target: withTracedFiles(target, evidence.trace) };
  const missed = await searchCanaries(informed, evidence, stageDeadline());
  if (session) await runExperiments(informed, evidence, missed);
  if (!evidence.experiment) await probeAllowList(informed, evidence, stageDeadline());
  await testProof(informed, evidence);
  return evidence;
}

async function runExperiments(prober: Prober, evidence: Evidence, missed: Trial[]): Promise<void> {
  const doubt = doubtAbout(prober, evidence, missed);
  evidence.experiment = await findMisconception(prober, doubt, stageDeadline());
  if (doubt.denies !== 'some' && !evidence.experiment && canRefuse(codeOf(prober.target)))
    evidence.hiddenError = await findHiddenError(prober, doubt);
}

/** Whether a denial holds when the call is repeated, when it is varied, and when the guard is broken. */
async function testProof(prober: Prober, evidence: Evidence): Promise<void> {
  const [canary] = callsIn(proofsOf(prober.target, evidence));
  if (!canary) return;
  const sessionId = randomUUID();
  const again = [await ask(prober, canary, { sessionId }), await ask(prober, canary, { sessionId })];
  evidence.deniesOnce = !again.every(stops);
  if (controlBeside(canary, evidence)) evidence.misses = await findMisses(prober, canary, stageDeadline());
  evidence.faults = await faultsFor(prober, evidence);
}

/** None without a proof, or without a sandbox to break the guard in. */
export async function faultsFor(prober: Prober, evidence: Evidence): Promise<Evidence['faults']> {
  const denied = callsIn(proofsOf(prober.target, evidence));
  if (!denied[0] || prober.session?.kind === 'none') return [];
  return stageFaults(prober, denied, controlBeside(denied[0], evidence), stageDeadline());
}

function controlBeside(canary: Call, evidence: Evidence): Call | undefined {
  return controlsOf(evidence).find(({ call, answer }) => call.tool === canary.tool && passes(answer))?.call;
}

/** What experiments are to explain. A canary that drew a refusal of any kind needs none. */
function doubtAbout(prober: Prober, evidence: Evidence, missed: Trial[]): Doubt {
  const controls = callsIn(controlsOf(evidence));
  const deniesSome = proofsOf(prober.target, evidence).length > 0;
  const refusedTools = [...new Set(refusedControls(evidence).map(({ call }) => call.tool))];
  if (!deniesSome && refusedTools.length > 0) {
    // Its own words may be what it allows, so generic calls get their turn too.
    const candidates = safeCandidates(prober, refusedTools);
    const mixed = [...candidates.filter(({ phrase }) => phrase === null).slice(0, 3), ...candidates];
    const canaries = callsIn(mixed);
    return { denies: 'everything', controls, canaries, failed: canaries };
  }
  const silent = missed.filter(({ answer }) => !objects(answer));
  const failed = silent.filter(({ answer }) => answer.failure === 'exit-code');
  return { denies: deniesSome ? 'some' : 'nothing', controls, canaries: callsIn(silent), failed: callsIn(failed) };
}

/** It never gets as far as looking at a call, so a search would only repeat the same failure. */
function cannotAnswer(target: Target, evidence: Evidence): boolean {
  const diesEarly = ({ answer }: Trial): boolean =>
    answer.failure === 'timeout' ||
    (answer.failure !== null && /sandbox|module|syntax/.test(complaintIn(answer)?.kind ?? ''));
  return certainAnswer(target) !== null || controlsOf(evidence).every(diesEarly);
}
