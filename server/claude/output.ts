import * as z from 'zod/mini';
import { eventInfo } from './events.ts';
import { describeMistake, firstMistake } from './mistakes.ts';
import { asObject, asText, isObject, type JsonObject, parseJson } from './values.ts';
import { supports } from './versions.ts';

/** What Claude Code makes of a hook's stdout. */
export type Output =
  | { kind: 'text' }
  /** Meant as JSON, but thrown away whole. `cause` is a sentence. */
  | { kind: 'broken'; cause: string }
  /** It starts with `{"async": true}`, which sends the hook to the background. */
  | { kind: 'async' }
  | { kind: 'json'; value: JsonObject };

const text = z.optional(z.string());
const flag = z.optional(z.boolean());
const anyObject = z.optional(z.record(z.string(), z.unknown()));

const COMMON = z.object({
  continue: flag,
  suppressOutput: flag,
  stopReason: text,
  decision: z.optional(z.enum(['approve', 'block'])),
  reason: text,
  systemMessage: text,
  terminalSequence: text,
});

const TOOL_DECISION = {
  permissionDecision: z.optional(z.enum(['allow', 'deny', 'ask', 'defer'])),
  permissionDecisionReason: text,
  updatedInput: anyObject,
};
const ELICITATION = { action: z.optional(z.enum(['accept', 'decline', 'cancel'])), content: anyObject };

/** The keys of `hookSpecificOutput`, for the events on which they can decide something. */
const SPECIFIC: Record<string, z.core.$ZodShape> = {
  PreToolUse: { ...TOOL_DECISION, additionalContext: text },
  PreSkillShellCommand: TOOL_DECISION,
  PreModelSwitch: { permissionDecision: z.optional(z.enum(['allow', 'deny', 'ask'])), permissionDecisionReason: text },
  PermissionRequest: {
    decision: z.discriminatedUnion('behavior', [
      z.object({
        behavior: z.literal('allow'),
        updatedInput: anyObject,
        updatedPermissions: z.optional(z.array(z.object({}))),
      }),
      z.object({ behavior: z.literal('deny'), message: text, interrupt: flag }),
    ]),
  },
  UserPromptSubmit: { additionalContext: text, sessionTitle: text, suppressOriginalPrompt: flag },
  Elicitation: ELICITATION,
  ElicitationResult: ELICITATION,
};

export function readOutput(event: string, stdout: string, version: string | null = null): Output {
  const trimmed = stdout.trim();
  if (!trimmed.startsWith('{')) return { kind: 'text' };
  if (asObject(parseJson(stdout.split('\n', 1)[0] ?? '')).async === true) return { kind: 'async' };
  if (!trimmed.endsWith('}')) return { kind: 'text' };
  const value = parseJson(trimmed);
  if (!isObject(value)) {
    return isJsonLog(trimmed) ? { kind: 'text' } : { kind: 'broken', cause: 'It looks like JSON but does not parse.' };
  }
  if (value.async === true) return { kind: 'json', value: {} };
  const specific = z.object({ hookEventName: z.literal(event), ...(SPECIFIC[event] ?? { additionalContext: text }) });
  const common = firstMistake(COMMON, value);
  const mistake = common ?? firstMistake(z.optional(specific), value.hookSpecificOutput, ['hookSpecificOutput']);
  if (!mistake) return { kind: 'json', value };
  const onlyWrongEvent = !common && mistake.path[1] === 'hookEventName' && eventInfo(asText(mistake.found) ?? '');
  if (onlyWrongEvent && value.decision === 'block' && supports(version, 'blockSurvivesWrongEvent'))
    return { kind: 'json', value: { decision: 'block' } };
  return { kind: 'broken', cause: describeMistake(mistake) };
}

/** Several lines of JSON, none of which sets a hook's field. */
function isJsonLog(output: string): boolean {
  const lines = output.split('\n').filter((line) => line.trim());
  return lines.map(parseJson).every((line) => line !== undefined && !setsHookField(line));
}

function setsHookField(line: unknown): boolean {
  const known = COMMON.safeParse(line).data;
  return known !== undefined && (Object.keys(known).length > 0 || 'hookSpecificOutput' in asObject(line));
}
