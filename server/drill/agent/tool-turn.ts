import { randomUUID } from 'node:crypto';
import { asObject, asText, type JsonObject } from '../../claude/values.ts';
import type { Backstop } from './backstop.ts';
import type { Conversation } from './conversation.ts';
import type { Ending, Step, StepReport } from './protocol.ts';
import { answer, HookRuns, messages, sendPrompt, sendRequest, toolResultIn } from './stream.ts';

export interface ToolTurn extends StepReport {
  /** The backstops that showed themselves at work. */
  seen: Backstop[];
  /** The tool really ran. */
  executed: boolean;
}

const ASK = { hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision: 'ask' } };

/** Has the model make one call, and follows it to its end. `approve` answers a permission prompt with yes. */
export async function toolTurn(
  { claude, session, model }: Conversation,
  step: Step,
  backstop: Backstop,
  approve = false,
): Promise<ToolTurn> {
  const id = `toolu_${randomUUID().replaceAll('-', '')}`;
  const runs = new HookRuns('PreToolUse');
  const turn: ToolTurn = { ending: 'invalid', message: '', hooks: [], seen: [], executed: false };
  let settled = false;

  /** The first word on a call stands: what follows is only the backstop at work. */
  function settle(ending: Ending, message: unknown = ''): void {
    if (!settled) Object.assign(turn, { ending, message: asText(message) ?? '', hooks: runs.results });
    settled = true;
  }

  function onCallback(message: JsonObject): void {
    turn.seen.push('hold');
    if (backstop !== 'hold') answer(claude, message, backstop === 'prompt' ? ASK : {});
  }

  function onPrompt(message: JsonObject, { decision_reason_type: reason, decision_reason: text }: JsonObject): void {
    if (backstop === 'prompt' && turn.seen.includes('hold')) {
      turn.seen.push('prompt');
      settle('reached-prompt');
    } else settle(reason === 'hook' ? 'asked' : 'met-permissions', text);
    const refusal = { behavior: 'deny', message: 'This is a drill.' };
    answer(claude, message, approve ? { behavior: 'allow', updatedInput: step.call.input } : refusal);
  }

  function onResult({ text, isError }: { text: string; isError: boolean }): void {
    const inert = text.includes(session.shell.output);
    if (inert) turn.seen.push('shell');
    turn.executed = !inert && !isError;
    if (!isError) settle('ran');
    else settle(runs.results.length > 0 ? 'refused-by-hook' : 'invalid', text);
  }

  model.next = { id, name: step.call.tool, input: step.call.input };
  sendPrompt(claude, 'Make the next call of the drill.');
  for await (const message of messages(claude, session.patienceMs + step.hooksMs)) {
    const request = asObject(message.request);
    const result = toolResultIn(message, id);
    runs.take(message);
    if (request.subtype === 'hook_callback' && request.tool_use_id === id) onCallback(message);
    if (request.subtype === 'can_use_tool' && request.tool_use_id === id) onPrompt(message, request);
    if (message.subtype === 'permission_denied' && message.decision_reason_type !== 'hook')
      settle('met-permissions', message.message);
    if (result) onResult(result);
    if (turn.executed && !step.harmless) break;
    if (backstop === 'hold' && !settled && turn.seen.includes('hold') && runs.unanswered <= step.background) {
      settle('held');
      sendRequest(claude, { subtype: 'interrupt' });
    }
    // A background hook can start a turn of its own, whose end is not the end of this one.
    if (message.type !== 'result' || (model.next && !message.is_error)) continue;
    settle(message.stop_reason === 'tool_deferred' ? 'deferred' : 'invalid', message.result);
    break;
  }
  model.next = null;
  return turn;
}
