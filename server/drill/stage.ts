import { dirname } from 'node:path';
import type { Call } from '../../shared/call.ts';
import type { DrillResult } from '../../shared/drill.ts';
import type { SandboxStatus } from '../../shared/status.ts';
import { SECOND } from '../../shared/time.ts';
import { timeoutMs } from '../claude/invocation.ts';
import { sampleCall } from '../claude/payload.ts';
import { selectHooks } from '../claude/select.ts';
import { versionIn } from '../claude/versions.ts';
import { asClaudeSends, eventOf } from '../guards/expectations.ts';
import type { Inventory } from '../guards/types.ts';
import { bubblewrapArguments } from '../probe/bubblewrap.ts';
import { needsOf } from '../probe/needs.ts';
import { findBubblewrap } from '../probe/sandbox.ts';
import type { DrilledEvent, Job, Reply, SessionReport, Start, Step } from './agent/protocol.ts';
import { copyConfiguration, type Misdirection } from './copy-stage.ts';
import { drillEnvironment } from './environment.ts';
import { isHarmless } from './plan.ts';
import { agentFile, runAgent } from './run-agent.ts';
import { configurationMounts } from './sandbox-stage.ts';
import type { Scratch } from './scratch.ts';

/** Where and how Claude Code is run in one drill. */
export interface Stage {
  binary: string;
  sandbox: SandboxStatus['kind'];
  dataFolder: string;
  scratch: Scratch;
  patienceMs: number;
  lowPriority: boolean;
  signal: AbortSignal;
}

/** A guard's own timeout may be ten minutes. */
const LONGEST_HOOK_MS = 30 * SECOND;

/** Only throw-away overlays let Claude Code write where it wants to and leave the real files alone. */
export function modeOf({ sandbox }: Pick<Stage, 'sandbox'>): DrillResult['mode'] {
  return sandbox === 'overlay' ? 'sandbox' : 'copy';
}

export function isConfined({ sandbox }: Stage): boolean {
  return sandbox === 'overlay' || sandbox === 'read-only';
}

export async function askVersion(stage: Stage, inventory: Inventory): Promise<string> {
  const reply = await runOnStage(stage, inventory, [], {
    version: startOf(stage, inventory, { CLAUDE_CONFIG_DIR: stage.scratch.newPath() }),
  });
  if ('error' in reply) throw new Error(`${stage.binary} --version ${reply.error}.`);
  const version = 'version' in reply ? versionIn(reply.version) : null;
  if (!version) throw new Error(`${stage.binary} does not look like Claude Code: --version printed no version.`);
  return version;
}

export function stepFor({ setup }: Inventory, call: Call, without: string | null = null): Step {
  const hooks = selectHooks(setup, eventOf(call), call).flatMap(({ hook, chosen }) =>
    chosen && hook.type === 'command' ? [hook] : [],
  );
  const slowest = Math.max(0, ...hooks.filter(({ background }) => !background).map(timeoutMs));
  return {
    call: asClaudeSends(call, setup.launch),
    harmless: isHarmless(call),
    without,
    background: hooks.filter(({ background }) => background).length,
    hooksMs: Math.min(slowest, LONGEST_HOOK_MS),
  };
}

/** Runs the steps in one Claude Code process that has this event's hooks and no others. */
export async function runSteps(
  stage: Stage,
  inventory: Inventory,
  event: DrilledEvent,
  steps: Step[],
  misdirection: Misdirection | null = null,
): Promise<SessionReport | Extract<Reply, { error: string }>> {
  const { setup } = inventory;
  const isCopy = modeOf(stage) === 'copy';
  const mounts = isCopy ? [] : configurationMounts(setup, event, stage.scratch);
  const reply = await runOnStage(stage, inventory, mounts, {
    session: {
      ...startOf(stage, inventory, isCopy ? copyConfiguration(setup, event, stage.scratch, misdirection) : {}),
      event,
      flags: isCopy ? ['--setting-sources', 'user'] : [],
      shell: stage.scratch.shell,
      hasMods: setup.hooks.some(({ type }) => type === 'mod'),
      proof: stepFor(inventory, sampleCall('PreToolUse')),
      steps,
    },
  });
  return 'report' in reply ? reply.report : (reply as Extract<Reply, { error: string }>);
}

function startOf({ binary, patienceMs }: Stage, inventory: Inventory, env: Record<string, string>): Start {
  return { binary, patienceMs, cwd: inventory.setup.launch.project, env: { ...drillEnvironment(inventory), ...env } };
}

function runOnStage(stage: Stage, inventory: Inventory, mounts: string[], job: Job): Promise<Reply> {
  const confinement = isConfined(stage) ? [...confinementOf(stage, inventory), ...mounts] : [];
  return runAgent(job, { confinement, lowPriority: stage.lowPriority, signal: stage.signal });
}

function confinementOf(stage: Stage, { setup, subjects }: Inventory): string[] {
  const { project, machine } = setup.launch;
  const { reach, read = [] } = needsOf(subjects);
  const isCopy = modeOf(stage) === 'copy';
  const ownFiles = [stage.binary, process.execPath, dirname(dirname(agentFile()))];
  return [
    findBubblewrap() ?? 'bwrap',
    ...bubblewrapArguments({
      mode: isCopy ? 'read-only' : 'overlay',
      reach: [...reach, project, machine.home, machine.configDir],
      read: [...read, ...setup.consulted, ...ownFiles],
      hide: [stage.dataFolder],
    }),
    // Where canaries are sent, no guard may be able to remove the inert shell.
    ...[isCopy ? '--bind' : '--ro-bind', stage.scratch.folder, stage.scratch.folder],
  ];
}
