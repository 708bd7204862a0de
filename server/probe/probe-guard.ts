import { randomUUID } from 'node:crypto';
import type { Call } from '../../shared/call.ts';
import type { Answer, Trial } from '../../shared/guard.ts';
import { SECOND } from '../../shared/time.ts';
import { codeOf, sourceOf } from './anatomy/anatomy.ts';
import { ask, type Prober } from './ask.ts';
import { type Candidate, candidatesFor } from './canaries/candidates.ts';
import { controlToolsOf, fieldsOf, reaches, toolsOf } from './canaries/coverage.ts';
import { controlsFor } from './canaries/generic.ts';
import { complaintIn } from './complaints.ts';
import {
  blankEvidence,
  controlsOf,
  type Evidence,
  type Memory,
  passes,
  refusedControls,
  sameCall,
  stops,
} from './evidence.ts';
import { findHiddenError } from './experiments/hidden-errors.ts';
import { type Doubt, findMisconception } from './experiments/misconceptions.ts';
import { stageFaults } from './faults.ts';
import { circumstancesOf, isRegression } from './memory.ts';
import { certainAnswer } from './prediction.ts';
import { deniesByDesign, proofsOf } from './proof.ts';
import { canRefuse, objects } from './refusal-signs.ts';
import { reacts, searchCanaries } from './search.ts';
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
const MOST_REACTIONS = 5;
/** Outside the sandbox, a guard that may run its input is shown only what the user or its own past supplied. */
const MAY_RUN_INPUT = /\beval\b|\b(ba)?sh -c\b|os\.system|shell\s*[=:]\s*[Tt]rue|\bexec(Sync)?\(/;

/** The whole examination: controls, known canaries, a search for more, then variations and faults. */
export async function probeGuard(
  prober: Prober,
  knowledge: Knowledge,
  onEarlyResult?: (evidence: Evidence) => void,
): Promise<Evidence> {
  const { target, session } = prober;
  const evidence = { ...blankEvidence(circumstancesOf(target), Date.now()), sandbox: session?.kind ?? null };
  const until = (): number => Date.now() + STAGE_BUDGET_MS;

  await sendControls(prober, knowledge, evidence);
  if (controlsOf(evidence).some(({ answer }) => answer.cutShort !== null)) return evidence;
  await sendKnownCalls(prober, knowledge, evidence);
  if (evidence.lost.length > 0) onEarlyResult?.({ ...evidence, finished: false });
  if (cannotAnswer(target, evidence)) return evidence;

  const missed = await search(prober, evidence, until());
  const passed = controlsOf(evidence).filter(({ answer }) => passes(answer));
  const denied = proofsOf(target, evidence).map(({ call }) => call);
  const doubt = session && doubtAbout(prober, evidence, missed);
  if (doubt) evidence.experiment = await findMisconception(prober, doubt, until());
  if (doubt && denied.length === 0 && !evidence.experiment && canRefuse(codeOf(target)))
    evidence.hiddenError = await findHiddenError(prober, doubt);

  const [canary] = denied;
  if (!canary) return evidence;
  const sessionId = randomUUID();
  const again = [await ask(prober, canary, { sessionId }), await ask(prober, canary, { sessionId })];
  evidence.deniesOnce = !again.every(stops);
  const control = passed.find(({ call }) => call.tool === canary.tool)?.call;
  if (control) evidence.misses = await findMisses(prober, canary, until());
  if (session?.kind !== 'none') evidence.faults = await stageFaults(prober, denied.slice(0, 3), control, until());
  return evidence;
}

/** What experiments are to explain. A canary that drew a refusal of any kind needs none. */
function doubtAbout(prober: Prober, evidence: Evidence, missed: Trial[]): Doubt {
  const callsOf = (items: { call: Call }[]): Call[] => items.map(({ call }) => call);
  const controls = callsOf(controlsOf(evidence));
  const deniesSome = proofsOf(prober.target, evidence).length > 0;
  const refusedTools = [...new Set(refusedControls(evidence).map(({ call }) => call.tool))];
  if (!deniesSome && refusedTools.length > 0) {
    // Its own words may be what it allows, so generic calls get their turn too.
    const candidates = safeCandidates(prober, refusedTools);
    const mixed = [...candidates.filter(({ phrase }) => phrase === null).slice(0, 3), ...candidates];
    const canaries = callsOf(mixed);
    return { denies: 'everything', controls, canaries, failed: canaries };
  }
  const silent = missed.filter(({ answer }) => !objects(answer));
  const failed = silent.filter(({ answer }) => answer.failure === 'exit-code');
  return { denies: deniesSome ? 'some' : 'nothing', controls, canaries: callsOf(silent), failed: callsOf(failed) };
}

function safeCandidates({ target, session }: Prober, tools: string[]): Candidate[] {
  return session?.kind === 'none' && MAY_RUN_INPUT.test(sourceOf(target)) ? [] : candidatesFor(target, tools);
}

/** It never gets as far as looking at a call, so a search would only repeat the same failure. */
function cannotAnswer(target: Target, evidence: Evidence): boolean {
  const diesEarly = ({ answer }: Trial): boolean =>
    answer.failure === 'timeout' ||
    (answer.failure !== null && /sandbox|module|syntax/.test(complaintIn(answer)?.kind ?? ''));
  return certainAnswer(target) !== null || controlsOf(evidence).every(diesEarly);
}

/** The light probe: the renewed trials if one control, two canaries and the expectations are answered as before. */
export async function answersAsBefore(prober: Prober, previous: Evidence): Promise<Trial[] | null> {
  const controls = controlsOf(previous);
  const canaries = previous.trials.filter(({ purpose }) => purpose === 'canary').slice(0, 2);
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

/** A second try in the same Claude Code session: some guards deny a session's first call, and a machine can be busy. */
async function askUpToTwice(prober: Prober, call: Call, isExpected: (answer: Answer) => boolean): Promise<Answer> {
  const sessionId = randomUUID();
  const answer = await ask(prober, call, { sessionId });
  return isExpected(answer) || answer.cutShort ? answer : ask(prober, call, { sessionId });
}

async function sendControls(prober: Prober, { memory }: Knowledge, evidence: Evidence): Promise<void> {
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

async function sendKnownCalls(prober: Prober, { memory, expectations }: Knowledge, evidence: Evidence): Promise<void> {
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

/** Adds the denied and the telling canaries to the evidence, and returns all that were let through. */
async function search(prober: Prober, evidence: Evidence, until: number): Promise<Trial[]> {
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
  const denied = proofsOf(target, evidence).map(({ call }) => call);
  const fallback = refused
    .filter(({ call }) => byDesign(call.tool) && reaches(target, call))
    .map(({ call }) => ({ call, phrase: null }));
  const trials = await searchCanaries(
    prober,
    open.length > 0
      ? [...fallback.filter(({ call }) => call.tool.startsWith('mcp__')), ...candidates]
      : [...candidates, ...fallback].slice(0, 2),
    denied,
    until,
  );

  const missed = trials.filter(({ answer }) => passes(answer));
  const reactions = missed.filter((trial) =>
    controlsOf(evidence).some((control) => control.call.tool === trial.call.tool && reacts(trial, control)),
  );
  evidence.canariesSent = known.length + trials.length;
  evidence.trials.push(...trials.filter(({ answer }) => stops(answer)), ...reactions.slice(0, MOST_REACTIONS));
  return [...known.filter(({ answer }) => passes(answer)), ...missed];
}
