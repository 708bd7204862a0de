import type { Outcome } from '../../shared/call.ts';
import {
  type DrilledCall,
  type DrilledGuard,
  type DrillResult,
  differs,
  type MissingScriptTest,
  shouldRun,
} from '../../shared/drill.ts';
import { isError } from '../../shared/guard.ts';
import type { TryResult } from '../../shared/try.ts';
import { count } from '../../shared/wording.ts';
import { whyNotMatched } from '../claude/select.ts';
import { blocksOnFailure } from '../claude/verdict.ts';
import type { Assessment, Inventory, Subject } from '../guards/types.ts';
import { sameCall } from '../probe/evidence.ts';
import type { Performance } from './perform.ts';
import { MOST_CALLS, type Plan, type PlannedRemoval } from './plan.ts';
import { policyNotice, unseenPolicy } from './policy.ts';
import { isConfined, modeOf, type Stage } from './stage.ts';
import { notDrilled, type Round, stoppedIt, type Verdict, verdictOn, wasToStop } from './verdict.ts';

/** A finished drill, before anything is made of it. */
export interface Findings extends Performance {
  version: string;
  /** The version that the project is judged by otherwise. */
  versionInUse: string | null;
  inventory: Inventory;
  assessment: Assessment;
  plan: Plan;
  /** One for each of the plan's calls. */
  predictions: TryResult[];
}

const COPY_ONLY =
  'Without the full sandbox (bubblewrap 0.11 or later, on Linux), only harmless calls were sent, on a scratch copy of the settings.';

/** Sets what was predicted beside what was observed, and draws the verdict on each guard. */
export function compare(stage: Stage, findings: Findings): DrillResult {
  const { version, inventory, assessment, plan, predictions, listing, observationOf } = findings;
  const { project, machine } = inventory.setup.launch;
  const at = Date.now();
  const rounds = plan.calls.map(
    (planned, index): Round => ({ ...planned, ...observationOf(planned), prediction: predictions[index] as TryResult }),
  );
  const subjects = inventory.subjects.filter(({ id }) => assessment.guards.some((guard) => guard.id === id));
  const missingScript = plan.removals.flatMap((removal) => missingScriptTest(removal, rounds, findings));
  const limit = modeOf(stage) === 'copy' ? COPY_ONLY : unseenPolicy(machine);
  const guards = subjects.map((subject): DrilledGuard => {
    const { id, name } = subject;
    const failsOpen = missingScript.some((test) => test.guardId === id && test.observed === 'runs' && differs(test));
    const verdict = limit ? notDrilled(limit) : tempered(verdictOn(subject, rounds, listing), id, assessment);
    const letsAllThrough = verdict.verdict === 'lets-through' || verdict.verdict === 'not-loaded';
    return { id, name, version, at, ...verdict, failsOpen: failsOpen && !limit && !letsAllThrough };
  });
  return {
    version,
    binary: stage.binary,
    project,
    at,
    mode: modeOf(stage),
    notes: [policyNotice(machine), limit, ...caveats(stage, findings)].filter((note) => note !== null),
    calls: rounds.map((round) => drilledCall(round, subjects)),
    missingScript,
    settingsErrors: listing?.errors ?? null,
    guards,
  };
}

/** Stopping the canaries that it was predicted to stop does not clear a guard that a probe saw fail on other calls. */
function tempered(verdict: Verdict, id: string, { guards }: Assessment): Verdict {
  const error = guards
    .find((guard) => guard.id === id)
    ?.findings.find((finding) => isError(finding) && !finding.rule.startsWith('drill-'));
  if (verdict.verdict !== 'confirmed' || verdict.overrules || !error) return verdict;
  return notDrilled(`${verdict.why} The drill did not test what the probes found: ${error.consequence}`);
}

function drilledCall(round: Round, subjects: Subject[]): DrilledCall {
  const { call, purpose, prediction, observed, message, note } = round;
  const involved = subjects.filter((subject) => round.guardIds.includes(subject.id) || stoppedIt(subject, round));
  return {
    call,
    predicted: prediction.outcome,
    observed,
    purpose,
    message,
    note,
    guardIds: involved.map(({ id }) => id),
  };
}

/** A script's absence shows something only where, with the script in place, no other hook stops the call. */
function missingScriptTest(removal: PlannedRemoval, rounds: Round[], findings: Findings): MissingScriptTest[] {
  const { call, subject, script } = removal;
  const before = rounds.find((round) => sameCall(round.call, call));
  const others = findings.inventory.subjects.filter((other) => other !== subject);
  const isAlone = (round: Round): boolean =>
    !shouldRun(round.purpose) && stoppedIt(subject, round) && !others.some((other) => wasToStop(other, round));
  if (!before || (before.decided !== 'runs' && !isAlone(before))) return [];
  // The test is of this guard, so hooks that a drill cannot run do not leave it open.
  const { decided, observed, message, note } = findings.observationOf(removal);
  const predicted = predictWithout(removal, findings);
  return [
    {
      guardId: subject.id,
      script: script.path,
      call,
      predicted,
      observed: decided ?? observed,
      message,
      note: decided && decided !== observed ? null : note,
    },
  ];
}

/** Other hooks may run the same script, and lose it too. */
function predictWithout({ call, script, subject }: PlannedRemoval, { inventory, assessment }: Findings): Outcome {
  const details = [...assessment.guards, ...assessment.helpers];
  const outcomes = inventory.subjects
    .filter(({ hook, anatomy, setup }) => {
      const runs = hook.event === subject.hook.event && !hook.notLoaded && !whyNotMatched(hook, call, setup.launch);
      return runs && anatomy.files.some(({ path }) => path === script.path);
    })
    .map(({ id, hook, anatomy, setup }): Outcome => {
      const fault = details
        .find((guard) => guard.id === id)
        ?.faults.find((fault) => fault.kind === 'script-missing' && fault.subject === script.path);
      if (fault && fault.result !== 'not-staged') return fault.result === 'stops' ? 'stopped' : 'runs';
      return anatomy.plain && blocksOnFailure(hook, setup.launch.version) ? 'stopped' : 'unknown';
    });
  return (['stopped', 'unknown'] as const).find((outcome) => outcomes.includes(outcome)) ?? 'runs';
}

function caveats(stage: Stage, { listing, plan, version, versionInUse }: Findings): (string | null)[] {
  return [
    (versionInUse ?? version) === version
      ? null
      : `This project is judged by Claude Code ${versionInUse}, so these verdicts count only once ${version} is in use.`,
    isConfined(stage) ? null : 'The guards ran unconfined, and so did any managed hooks, of whatever event.',
    listing || modeOf(stage) === 'copy'
      ? null
      : "Claude Code did not list the hooks that it loads, so guardwatch's own reading of the settings was used.",
    plan.leftOut > 0
      ? `A drill sends ${MOST_CALLS} calls at most, which left out ${count(plan.leftOut, 'call')}.`
      : null,
  ];
}
