import type { DrillResult } from '../../shared/drill.ts';
import { SECOND } from '../../shared/time.ts';
import type { TryResult } from '../../shared/try.ts';
import { launchFor } from '../claude/launch.ts';
import type { Machine } from '../claude/types.ts';
import { assessOnce } from '../guards/assess-once.ts';
import { takeInventory } from '../guards/inventory.ts';
import { tryCall } from '../guards/try-call.ts';
import type { Assessment, Inventory } from '../guards/types.ts';
import type { Sandbox } from '../probe/sandbox.ts';
import type { Db } from '../store/database.ts';
import { readEvidence } from '../store/evidence.ts';
import { installedBinary, NOT_INSTALLED } from './binary.ts';
import { compare } from './compare.ts';
import { perform } from './perform.ts';
import { type Plan, planDrill } from './plan.ts';
import { basesOf, disputedCalls, record } from './record.ts';
import { Scratch } from './scratch.ts';
import { askVersion, type Stage } from './stage.ts';

export interface DrillTools {
  db: Db;
  sandbox: Sandbox;
  dataFolder: string;
  machine: Machine;
}

export interface DrillRequest {
  folder: string;
  /** The installed Claude Code, unless given. */
  binary?: string;
  /** Sent in place of the project's canaries. */
  command?: string;
  /** The project as the daemon has it, which saves probing it again. */
  assessed?: Assessed;
  patienceMs?: number;
  lowPriority?: boolean;
  signal?: AbortSignal;
}

interface Assessed {
  inventory: Inventory;
  assessment: Assessment;
}

export const DEFAULT_PATIENCE_MS = 20 * SECOND;

/** Drills one project and stores the result. Throws if Claude Code cannot be run. */
export async function drill(tools: DrillTools, request: DrillRequest): Promise<DrillResult> {
  const { db, sandbox, dataFolder, machine } = tools;
  const {
    folder,
    patienceMs = DEFAULT_PATIENCE_MS,
    lowPriority = false,
    signal = new AbortController().signal,
  } = request;
  const inUse = request.assessed?.inventory ?? takeInventory(db, launchFor(machine, folder));
  const binary = request.binary ?? installedBinary(inUse.setup.launch);
  if (!binary) throw new Error(`${NOT_INSTALLED} Name it with --claude PATH.`);
  const { kind } = await sandbox.status();
  const stage: Stage = { binary, sandbox: kind, dataFolder, scratch: new Scratch(), patienceMs, lowPriority, signal };
  try {
    const version = await askVersion(stage, inUse);
    const assessed = await assessAs(version, tools, request);
    const { inventory } = assessed;
    const versionInUse = inUse.setup.launch.version;
    const bases = basesOf(versionInUse === null ? inUse : inventory);
    const plan = planDrill({
      ...assessed,
      command: request.command ?? null,
      disputed: disputedCalls(db, inventory),
      evidenceOf: ({ id, fingerprint }) => readEvidence(db, id, fingerprint),
    });
    // The scratch folder must outlast Claude Code, also when a prediction fails.
    const performing = perform(stage, inventory, plan);
    const predicting = predict(tools, inventory, plan, signal);
    await Promise.allSettled([performing, predicting]);
    const result = compare(stage, {
      ...assessed,
      ...(await performing),
      predictions: await predicting,
      version,
      versionInUse,
      plan,
    });
    record(db, result, bases);
    return result;
  } finally {
    stage.scratch.remove();
  }
}

/** Predictions are made for the version that is drilled, whichever is in use. */
async function assessAs(version: string, tools: DrillTools, { assessed, folder }: DrillRequest): Promise<Assessed> {
  if (assessed?.inventory.setup.launch.version === version) return assessed;
  const [fresh] = await assessOnce(tools, { ...tools.machine, pinnedVersion: version }, [folder], { probe: true });
  return fresh as Assessed;
}

async function predict(tools: DrillTools, inventory: Inventory, plan: Plan, signal: AbortSignal): Promise<TryResult[]> {
  const predictions: TryResult[] = [];
  for (const { call } of plan.calls) {
    signal.throwIfAborted();
    predictions.push(await tryCall(tools, inventory, call));
  }
  return predictions;
}
