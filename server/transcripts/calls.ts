import type { Call } from '../../shared/call.ts';
import { asList, asObject, asText, type JsonObject } from '../claude/values.ts';

export const HOOK_ERROR = /^PreToolUse:(\S+) hook error: /;

export interface ToolResult {
  toolUseId: string;
  /** Null unless the result is an error. */
  errorText: string | null;
}

function blocksOf(record: JsonObject, type: string): JsonObject[] {
  return asList(asObject(record.message).content)
    .map(asObject)
    .filter((block) => block.type === type);
}

/** Message content is a string, or a list of blocks. */
export function textOf(content: unknown): string {
  return asText(content) ?? asText(asObject(asList(content)[0]).text) ?? '';
}

/** The call with this id, if the record makes it. */
export function callIn(record: JsonObject, toolUseId: string): Call | null {
  const block = record.type === 'assistant' && blocksOf(record, 'tool_use').find(({ id }) => id === toolUseId);
  return block ? { tool: asText(block.name) ?? '', input: asObject(block.input) } : null;
}

export function resultsIn(record: JsonObject): ToolResult[] {
  if (record.type !== 'user') return [];
  return blocksOf(record, 'tool_result').map((block) => ({
    toolUseId: asText(block.tool_use_id) ?? '',
    errorText: block.is_error === true ? unwrap(textOf(block.content)) : null,
  }));
}

/** A managed hook's text comes wrapped. */
function unwrap(text: string): string {
  const [open, close] = ['<tool_use_error>', '</tool_use_error>'];
  return text.startsWith(open) ? text.slice(open.length, text.endsWith(close) ? -close.length : undefined) : text;
}

/** A command that is interrupted while it runs is recorded like one that the user refused. */
export function wasInterrupted(record: JsonObject): boolean {
  return record.toolUseResult === 'User rejected tool use';
}

/** Whether the call behind a result ran; null if the record cannot tell. The first rule that applies decides. */
export function callRan(record: JsonObject, { errorText }: ToolResult): boolean | null {
  if (errorText === null) return true;
  if (wasInterrupted(record)) return record.toolCallEnded === 'stopped_during_run' ? true : null;
  if (record.toolDenialKind != null) return false;
  const { decision } = asObject(record.permissionDecision);
  if (decision === 'accept' || decision === 'reject') return decision === 'accept';
  if (/^Exit code \d/.test(errorText)) return true;
  return HOOK_ERROR.test(errorText) ? false : null;
}
