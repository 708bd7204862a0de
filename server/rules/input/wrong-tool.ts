import { matcherCovers } from '../../claude/matcher.ts';
import { codeOf, commandLineOf } from '../../probe/anatomy/anatomy.ts';
import { leaks, provenNothing } from '../breakage.ts';
import type { Rule } from '../rule.ts';

/** Each field, and the tools whose calls have it. */
const FIELDS: [field: string, tools: string[]][] = [
  ['command', ['Bash', 'PowerShell', 'Monitor']],
  ['file_path', ['Write', 'Edit', 'Read']],
  ['url', ['WebFetch']],
];

export const wrongTool: Rule = {
  id: 'wrong-tool',
  title: 'Its matcher is for another tool',
  check(context) {
    const { hook, setup } = context;
    if (hook.event !== 'PreToolUse' || hook.matcher?.includes('mcp') || !provenNothing(context)) return null;
    const code = codeOf(context);
    const read = FIELDS.filter(([field]) => new RegExp(`[."']${field}\\b`).test(code));
    const [field, tools = []] = read[0] ?? [];
    const readsOthers =
      /[."'](content|new_string|path|pattern|prompt|query|notebook_path|subagent_type)\b(?![.(])/.test(code);
    const entries = setup.hooks.filter((other) => commandLineOf(other) === commandLineOf(hook));
    const isReached = entries.some((entry) => tools.some((tool) => matcherCovers(entry, tool)));
    const isForKnownTool = [...FIELDS.flatMap(([, names]) => names), 'Grep'].some((tool) => matcherCovers(hook, tool));
    if (!isForKnownTool || read.length !== 1 || readsOthers || isReached || !code.includes('tool_input')) return null;
    return leaks({
      cause: `It checks only the field ${field}, which ${tools[0]} calls have, but its matcher "${hook.matcher}" never sends it those.`,
      remedy: `Set "matcher" to "${field === 'file_path' ? 'Write|Edit' : tools[0]}".`,
      key: `${hook.source.file}:${hook.matcher}`,
    });
  },
};
