import type { Call, Decision } from '../../shared/call.ts';
import { holdsOnlyBehindWrapper } from './condition.ts';
import { eventInfo } from './events.ts';
import { type Output, readOutput } from './output.ts';
import type { Hook, RunResult, Verdict } from './types.ts';
import { asObject, isObject, type JsonObject, parseJson } from './values.ts';
import { supports } from './versions.ts';

/** Events on which any failure stops the action, with or without `onFailure`. */
const ALWAYS_CLOSED = ['WorktreeCreate', 'WorktreeRemove'];
/** Events on which `continue: false` stops the action itself, and not only what follows. */
const STOPPED_BY_CONTINUE = ['UserPromptSubmit', 'UserPromptExpansion', 'PostToolBatch'];
/** Events that see through the exit 2 of an interpreter whose script is missing. */
const FORGIVE_MISSING_SCRIPT = ['Stop', 'SubagentStop', 'TaskCompleted'];

const REQUIRED_INPUT = new Map([
  ['Bash', ['command']],
  ['Read', ['file_path']],
  ['Write', ['file_path', 'content']],
  ['Edit', ['file_path', 'old_string', 'new_string']],
]);

/** Whether a failure of this hook stops the call. An unknown version is not counted on. */
export function blocksOnFailure(hook: Hook, version: string | null): boolean {
  if (hook.background) return false;
  if (ALWAYS_CLOSED.includes(hook.event)) return true;
  if (!hook.onFailureBlock || version === null || !eventInfo(hook.event)?.honoursOnFailure) return false;
  if (hook.type === 'mcp_tool') return supports(version, 'onFailureForMcpTool');
  return (hook.type === 'command' || hook.type === 'http') && supports(version, 'onFailure');
}

/** What a run of a command or http hook does to the call. Given the call, a rewritten input is checked too. */
export function judge(hook: Hook, result: RunResult, version: string | null, call?: Call): Verdict {
  const output = readOutput(hook.event, result.stdout, version);
  const { decision, failure } =
    hook.type === 'http' ? readResponse(hook, result, output) : readRun(hook, result, output);
  const closed = blocksOnFailure(hook, version) || (failure === 'timeout' && hook.event === 'PreModelSwitch');
  // A hook that is set to block cannot send itself to the background.
  const inBackground = hook.background || (output.kind === 'async' && !closed);
  if (inBackground || !eventInfo(hook.event)?.canBlock) return { decision: 'none', failure };
  // A hook that is reached only through a wrapper can refuse the call, but its other answers are ignored.
  if (call && hook.condition && decision !== 'deny' && holdsOnlyBehindWrapper(hook.condition, call))
    return { decision: failure && closed ? 'deny' : 'none', failure };
  if (call && decision !== 'deny' && spoilsInput(output, call)) return { decision: 'deny', failure: 'bad-output' };
  return { decision: failure && closed ? 'deny' : decision, failure };
}

/** `updatedInput` replaces the whole input, and the tool refuses one that lacks what it needs. */
function spoilsInput(output: Output, { tool }: Call): boolean {
  const updated = output.kind === 'json' && asObject(output.value.hookSpecificOutput).updatedInput;
  return isObject(updated) && (REQUIRED_INPUT.get(tool) ?? []).some((key) => typeof updated[key] !== 'string');
}

function readRun(hook: Hook, result: RunResult, output: Output): Verdict {
  if (result.ending !== 'exited') return { decision: 'none', failure: result.ending };
  const decision = output.kind === 'json' ? decisionIn(output.value, hook.event) : 'none';
  if (result.exitCode === 2) {
    if (isMissingScript(hook, result)) return { decision: 'none', failure: 'exit-code' };
    return { decision: hook.event === 'PermissionRequest' ? decision : 'deny', failure: null };
  }
  if (decision === 'deny') return { decision, failure: null };
  // With the pipe still held, the rest of the answer may be yet to come, and Claude Code takes no chances.
  const stdout = result.stdout.trim();
  const unfinished = output.kind !== 'async' && stdout.startsWith('{') && parseJson(stdout) === undefined;
  if (result.pipeHeld && (decision === 'allow' || unfinished)) return { decision: 'deny', failure: 'bad-output' };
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
