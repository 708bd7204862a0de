// A user's or a plugin's hook has a twin in every project. Where it takes no notice of the project, one search serves all.
import { blocksOnFailure } from '../claude/verdict.ts';
import { sourceOf } from './anatomy/anatomy.ts';
import type { Prober } from './ask.ts';
import { deniedCanaries, type Evidence, type Memory, sameCall } from './evidence.ts';
import { answersAsBefore } from './light-probe.ts';
import { circumstancesOf, readsBranch } from './memory.ts';
import { isWithin } from './paths.ts';
import { faultsFor } from './probe-guard.ts';
import type { Target } from './types.ts';

const LOOKS_AT_PROJECT = /CLAUDE_PROJECT_DIR|cwd|pwd|\brev-parse\b/i;

export function isAlikeEverywhere(target: Target): boolean {
  const { hook, setup, anatomy } = target;
  const files = [hook.source.file, ...anatomy.files.map(({ path }) => path)];
  if (hook.type !== 'command' || files.some((file) => isWithin(file, setup.launch.project))) return false;
  return !LOOKS_AT_PROJECT.test(sourceOf(target)) && !readsBranch(target);
}

/** It holds nothing that a light probe could not confirm, and nothing from its project's files or transcripts. */
export function canServeTwins(evidence: Evidence, { offered, wasOffered }: Memory): boolean {
  const { obstacle, lost, deniesOnce, experiment, hiddenError, trace, trials, circumstances } = evidence;
  const touched = trace ? [...trace.read, ...trace.sought] : [];
  const isPlain = !obstacle && !deniesOnce && !experiment && !hiddenError && lost.length === 0;
  return (
    isPlain &&
    !wasOffered &&
    offered.length === 0 &&
    trials.every(({ answer }) => answer.cutShort === null) &&
    !touched.some((path) => isWithin(path, circumstances.folder))
  );
}

/**
 * Evidence from a twin's search, or null if it takes one of its own. The control and the canaries are sent here too,
 * and so are the faults wherever they could make it fail closed.
 */
export async function probeLikeTwin(prober: Prober, twin: Evidence, memory: Memory): Promise<Evidence | null> {
  const { target, session } = prober;
  const circumstances = circumstancesOf(target);
  const evidence = { ...relocated(twin, circumstances.folder), circumstances, at: Date.now() };
  const denied = deniedCanaries(evidence);
  const isCovered = memory.denied.every(({ call }) => denied.some((trial) => sameCall(trial.call, call)));
  if (!isCovered || memory.offered.length > 0 || twin.sandbox !== session?.kind) return null;
  const trials = await answersAsBefore(prober, evidence, Infinity);
  if (!trials) return null;
  const couldFailClosed = blocksOnFailure(target.hook, target.setup.launch.version);
  return { ...evidence, trials, faults: couldFailClosed ? await faultsFor(prober, evidence) : evidence.faults };
}

/** Calls name files by their absolute paths. */
function relocated(evidence: Evidence, folder: string): Evidence {
  const inJson = (path: string): string => JSON.stringify(`${path}/`).slice(1, -1);
  return JSON.parse(JSON.stringify(evidence).replaceAll(inJson(evidence.circumstances.folder), () => inJson(folder)));
}
