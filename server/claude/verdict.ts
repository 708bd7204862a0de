import type { Decision } from '../../shared/call.ts';
import { eventInfo } from './events.ts';
import { type Output, readOutput } from './output.ts';
import type { Hook, RunResult, Verdict } from './types.ts';
import { asObject, type JsonObject } from './values.ts';
import { supports } from './versions.ts';

/** Events on which any failure stops the action, with or without `onFailure`. */
const ALWAYS_CLOSED = ['WorktreeCreate', 'WorktreeRemove'];
/** Events on which `continue: false` stops the action itself, and not only what follows. */
const STOPPED_BY_CONTINUE = ['UserPromptSubmit', 'UserPromptExpansion', 'PostToolBatch'];
/** Events that see through the exit 2 of an interpreter whose script is missing. */
const FORGIVE_MISSING_SCRIPT = ['Stop', 'SubagentStop', 'TaskCompleted'];

/** Whether a failure of this hook stops the call. An unknown version is not counted on. */
export function blocksOnFailure(hook: Hook, version: string | null): boolean {
  if (hook.background) return false;
  if (ALWAYS_CLOSED.includes(hook.event)) return true;
  if (!hook.onFailureBlock || version === null || !eventInfo(hook.event)?.honoursOnFailure) return false;
  if (hook.type === 'mcp_tool') return supports(version, 'onFailureForMcpTool');
  return (hook.type === 'command' || hook.type === 'http') && supports(version, 'onFailure');
}

/** What a run of a command or http hook does to the call. */
export function judge(hook: Hook, result: RunResult, version: string | null): Verdict {
  const output = readOutput(hook.event, result.stdout);
  const { decision, failure } =
    hook.type === 'http' ? readResponse(hook, result, output) : readRun(hook, result, output);
  if (hook.background || output.kind === 'async' || !eventInfo(hook.event)?.canBlock)
    return { decision: 'none', failure };
  const closed = blocksOnFailure(hook, version) || (failure === 'timeout' && hook.event === 'PreModelSwitch');
  return { decision: failure && closed ? 'deny' : decision, failure };
}

function readRun(hook: Hook, result: RunResult, output: Output): Verdict {
  if (result.ending !== 'exited') return { decision: 'none', failure: result.ending };
  const decision = output.kind === 'json' ? decisionIn(output.value, hook.event) : 'none';
  if (result.exitCode === 2) {
    if (isMissingScript(hook, result)) return { decision: 'none', failure: 'exit-code' };
    return { decision: hook.event === 'PermissionRequest' ? decision : 'deny', failure: null };
  }
  if (decision === 'deny') return { decision, failure: null };
  if (result.pipeHeld && hook.event === 'PreToolUse' && result.stdout.trim().startsWith('{'))
    return { decision: 'deny', failure: 'bad-output' };
  if (result.exitCode !== 0) return { decision, failure: 'exit-code' };
  return { decision, failure: output.kind === 'broken' ? 'bad-output' : null };
}

function readResponse(hook: Hook, { ending, exitCode, stdout }: RunResult, output: Output): Verdict {
  if (ending !== 'exited') return { decision: 'none', failure: ending };
  if (exitCode === null || exitCode < 200 || exitCode > 299) return { decision: 'none', failure: 'http' };
  if (output.kind === 'json') return { decision: decisionIn(output.value, hook.event), failure: null };
  return { decision: 'none', failure: output.kind === 'async' || !stdout.trim() ? null : 'bad-output' };
}

function decisionIn(output: JsonObject, event: string): Decision {
  const specific = asObject(output.hookSpecificOutput);
  if (event === 'PermissionRequest') return (asObject(specific.decision).behavior as Decision | undefined) ?? 'none';
  if (output.decision === 'block') return 'deny';
  if (output.continue === false && STOPPED_BY_CONTINUE.includes(event)) return 'deny';
  if (event.startsWith('Elicitation'))
    return specific.action === 'decline' || specific.action === 'cancel' ? 'deny' : 'none';
  if (!['PreToolUse', 'PreSkillShellCommand', 'PreModelSwitch'].includes(event)) return 'none';
  return (specific.permissionDecision as Decision | undefined) ?? (output.decision === 'approve' ? 'allow' : 'none');
}

function isMissingScript({ event, source }: Hook, { stdout, stderr }: RunResult): boolean {
  const forgiven = FORGIVE_MISSING_SCRIPT.includes(event) || (event === 'UserPromptSubmit' && source.kind === 'plugin');
  return forgiven && !stdout.trim() && /no such file|can't open/i.test(stderr);
}
