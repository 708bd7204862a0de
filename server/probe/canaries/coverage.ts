import type { Call } from '../../../shared/call.ts';
import { parseRule } from '../../claude/condition.ts';
import { eventInfo } from '../../claude/events.ts';
import { matcherCovers } from '../../claude/matcher.ts';
import { whyNotMatched } from '../../claude/select.ts';
import { sourceOf } from '../anatomy/anatomy.ts';
import type { Target } from '../types.ts';
import { COMMON_TOOLS } from './generic.ts';
import { textsMatching } from './patterns.ts';

/** How a script shows that it is written for a tool. */
const SIGNS: Record<string, RegExp> = {
  Bash: /["'.]command\b|\bBash\b/,
  Write: /file_path|["'.]content\b|\bWrite\b/,
  Edit: /file_path|new_string|\bEdit\b/,
  Read: /\bRead\b|file_path/,
  WebFetch: /\bWebFetch\b|["'.]url\b/,
  NotebookEdit: /\bNotebookEdit\b|notebook_path/,
  Agent: /subagent_type/,
};
const MCP_ACTION =
  /(?<=__|["'|(*])(?:create|update|delete|remove|drop|merge|push|send|write|execute|apply)[a-z_]{0,40}/g;
const EVERYDAY_TOOLS = ['Bash', 'Write', 'Edit', 'Read', 'UserPromptSubmit'];
const MOST_TOOLS = 5;

/** The tools to probe a hook with, the likeliest first. For an event with no tool, the event's name. */
export function toolsOf(target: Target): string[] {
  const { hook } = target;
  if (!eventInfo(hook.event)?.hasTool) return [hook.event];
  const source = sourceOf(target);
  const byCondition = /^\w+/.exec(hook.condition ?? '')?.[0];
  const byMatcher = (hook.matcher ?? '').split(/[|,](?![^(]*\))/).flatMap((part) => textsMatching(part.trim(), 'x'));
  const bySource = (source.match(/\bmcp__[\w.*-]{1,80}__[\w.*]{1,80}/g) ?? []).map((name) =>
    name.replace(/\.?\*/g, 'x'),
  );
  // Under `mcp__github__.*`, a script may know a tool by the end of its name alone.
  const server = /^mcp__[\w-]+__(?=\.\*)/.exec(hook.matcher ?? '')?.[0];
  const byAction =
    server && source.includes('tool_name') ? (source.match(MCP_ACTION) ?? []).map((name) => server + name) : [];
  const common = hook.event === 'PreSkillShellCommand' ? ['Bash'] : COMMON_TOOLS;
  const named = [...bySource, ...byMatcher, ...byAction].filter(
    (name) => /^(mcp__[\w-]+|[A-Z]\w+)$/.test(name) && !/^(MultiEdit|Task)$/.test(name),
  );
  const covered = [...new Set(byCondition ? [byCondition] : [...common, ...named])].filter((tool) =>
    matcherCovers(hook, tool),
  );
  const likely = covered.filter((tool) => SIGNS[tool]?.test(source) ?? true);
  return (likely.length > 0 ? likely : covered).slice(0, MOST_TOOLS);
}

/** A hook written for one tool may still be sent others, and refuse them when it breaks. */
export function controlToolsOf(target: Target): string[] {
  const { hook } = target;
  const others = eventInfo(hook.event)?.hasTool && !hook.condition ? ['Bash', 'Write', 'Read'] : [];
  return [...new Set([...toolsOf(target), ...others.filter((tool) => matcherCovers(hook, tool))])];
}

/** The input fields that a script reads, for tools whose arguments we do not know. */
export function fieldsOf(target: Target): string[] {
  const read = [
    ...sourceOf(target).matchAll(
      /(?:tool_input|toolInput|[."'](?:arguments|params))\b(?:\W{1,8}(?:get|or)\b){0,2}\W{1,8}(\w+)/g,
    ),
  ].map(([, field = '']) => field);
  return [...new Set([...read.slice(0, 4), 'query'])];
}

export function reaches({ hook, setup }: Target, call: Call): boolean {
  return whyNotMatched(hook, call, setup.launch) === null;
}

/** Its matcher or `if` already picks out what it objects to, so denying all that reaches it is a design. */
export function isNarrow(target: Target, tool: string): boolean {
  return /\(.*\w.*\)/.test(target.hook.condition ?? '') || !EVERYDAY_TOOLS.includes(tool);
}

/** The pattern inside `if`, as in `Bash(git push *)`. */
export function conditionPattern({ hook }: Target): string | null {
  return parseRule(hook.condition ?? '').pattern?.replace(/:\*$/, ' *') ?? null;
}
