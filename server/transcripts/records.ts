import type { NoticeKind, SuccessRemark } from '../../shared/notice.ts';
import { eventInfo } from '../claude/events.ts';
import { asObject, asText, type JsonObject, parseJson } from '../claude/values.ts';
import { type Block, parseBlock } from './block-text.ts';
import { callRan, HOOK_ERROR, resultsIn, textOf } from './calls.ts';

/** A notice as one record has it: not yet redacted, and not yet joined to its call. */
export interface Sighting extends Block {
  event: string;
  tool: string | null;
  toolUseId: string | null;
  exitCode: number | null;
  /** Null until the call's result says. */
  ran: boolean | null;
}

export interface Success {
  event: string;
  command: string;
  tool: string | null;
  remark: SuccessRemark;
  detail: string;
}

const NO_CALL = { tool: null, toolUseId: null, exitCode: null, ran: null };
const STDERR_LEAD = 'Failed with non-blocking status code: ';
const PROMPT_LEAD = '\n\nOriginal prompt: ';
const PRINTED_DENIAL = /"permissionDecision"\s*:\s*"deny"|"decision"\s*:\s*"block"/;
const HIDDEN_FAILURE = /: (?:command )?not found$|^Traceback \(most recent|^jq: (?:parse )?error|: syntax error/im;

/** Looks only at the positions where Claude Code itself writes about hooks, so a quoted notice is never taken for one. */
export function sightingsIn(record: JsonObject): Sighting[] {
  if (record.type === 'attachment') return fromAttachment(asObject(record.attachment));
  if (record.type === 'system' && record.subtype === 'informational') return blockedPrompt(textOf(record.content));
  if (record.type === 'user' && record.isMeta === true) return feedback(record);
  return blockedCalls(record);
}

export function successIn(record: JsonObject): Success | null {
  const attachment = asObject(record.attachment);
  const [event, command] = [asText(attachment.hookEvent), asText(attachment.command)];
  if (record.type !== 'attachment' || attachment.type !== 'hook_success' || !event || !command) return null;
  const [stdout, stderr] = [asText(attachment.stdout) ?? '', asText(attachment.stderr) ?? ''];
  const tool = toolOf(attachment, event);
  if (PRINTED_DENIAL.test(stdout) && parseJson(stdout.trim()) === undefined)
    return { event, command, tool, remark: 'lost-denial', detail: stdout };
  if (HIDDEN_FAILURE.test(stderr)) return { event, command, tool, remark: 'hidden-failure', detail: stderr };
  return { event, command, tool, remark: 'clean', detail: '' };
}

function fromAttachment(attachment: JsonObject): Sighting[] {
  const event = asText(attachment.hookEvent) ?? asText(attachment.hookName)?.split(':')[0];
  const block = blockIn(attachment);
  if (!event || !block) return [];
  // On an event with no tool the id is a random one that joins to nothing.
  const toolUseId = eventInfo(event)?.hasTool && block.kind !== 'async-error' ? asText(attachment.toolUseID) : null;
  const exitCode = typeof attachment.exitCode === 'number' ? attachment.exitCode : null;
  const ran = toolUseId && event.startsWith('PostToolUse') ? true : null;
  return [{ event, tool: toolOf(attachment, event), toolUseId, exitCode, ran, ...block }];
}

function blockIn(attachment: JsonObject): Block | null {
  const stderr = asText(attachment.stderr) ?? '';
  const as = (kind: NoticeKind): Block => ({
    kind,
    command: asText(attachment.command),
    detail: stderr.startsWith(STDERR_LEAD) ? stderr.slice(STDERR_LEAD.length) : stderr,
  });
  switch (attachment.type) {
    case 'hook_non_blocking_error':
      return as('error');
    case 'hook_cancelled':
      return as(attachment.timedOut === true ? 'timeout' : 'cancelled');
    case 'async_hook_response':
      return attachment.exitCode ? as('async-error') : null;
    case 'hook_permission_decision':
      return attachment.decision === 'deny' ? as('denied') : null;
    case 'hook_blocking_error': {
      const { blockingError, command } = asObject(attachment.blockingError);
      const block = parseBlock(asText(blockingError) ?? '');
      return { ...block, command: asText(command) ?? block.command };
    }
    default:
      return null;
  }
}

function toolOf({ hookName }: JsonObject, event: string): string | null {
  return (eventInfo(event)?.hasTool && asText(hookName)?.slice(event.length + 1)) || null;
}

function blockedCalls(record: JsonObject): Sighting[] {
  return resultsIn(record).flatMap((result) => {
    const lead = HOOK_ERROR.exec(result.errorText ?? '');
    // A tool that ran can fail with any text at all.
    if (!lead || callRan(record, result)) return [];
    const block = parseBlock(lead.input.slice(lead[0].length));
    const { toolUseId } = result;
    return { event: 'PreToolUse', tool: lead[1] ?? null, toolUseId, exitCode: null, ran: false, ...block };
  });
}

/** The prompt follows the reason, and may be the very secret that was blocked: it is dropped, also where it is echoed. */
function blockedPrompt(text: string): Sighting[] {
  const [lead, event] = /^(\w+) operation blocked by hook:\n/.exec(text) ?? [];
  if (!lead || !event) return [];
  const promptAt = text.indexOf(PROMPT_LEAD);
  const block = parseBlock(text.slice(lead.length, promptAt < 0 ? undefined : promptAt));
  const prompt = promptAt < 0 ? '' : text.slice(promptAt + PROMPT_LEAD.length).trim();
  const detail = prompt.length > 8 ? block.detail.replaceAll(prompt, '[the prompt]') : block.detail;
  return [{ ...block, ...NO_CALL, event, detail }];
}

function feedback(record: JsonObject): Sighting[] {
  const text = textOf(asObject(record.message).content);
  const [lead, named] = /^(\w+) hook feedback:\n/.exec(text) ?? [];
  if (!lead || !named || !eventInfo(named)) return [];
  // A subagent's is worded like the session's own.
  const event = named === 'Stop' && record.agentId ? 'SubagentStop' : named;
  return [{ ...parseBlock(text.slice(lead.length)), ...NO_CALL, event }];
}

/** A JSON block on Stop is written twice: as feedback that names no hook, then as its child, an attachment that does. */
export function repeats(record: JsonObject, parent: JsonObject): boolean {
  const [first] = parent.type === 'user' && parent.isMeta === true ? feedback(parent) : [];
  return first?.command === null && first.event === asObject(record.attachment).hookEvent;
}
