import { parseRule } from '../../claude/condition.ts';
import { eventInfo } from '../../claude/events.ts';
import { matcherCovers } from '../../claude/matcher.ts';
import type { Hook } from '../../claude/types.ts';
import { keyOfEntry, type Rule } from '../rule.ts';

function flawOf(hook: Hook, condition: string): string | null {
  const { tool, pattern } = parseRule(condition);
  if (!eventInfo(hook.event)?.hasTool) return `a hook with "if" never runs on ${hook.event}`;
  if (/\)\s*(\|+|,)\s*\w+\(/.test(pattern ?? '')) return '"if" takes one rule, and this joins several';
  if (/^mcp__/.test(tool)) return /^mcp__[\w-]+__[\w-]+$/.test(tool) ? null : 'it must name one MCP tool in full';
  if (!/^[A-Z]\w*$/.test(tool)) return "it must start with a tool's exact name, as in Bash(git push *)";
  return matcherCovers(hook, tool) || tool === 'Monitor' ? null : `it is about ${tool}, which the matcher leaves out`;
}

export const conditionNeverMatches: Rule = {
  id: 'condition-never-matches',
  title: 'The "if" rule does not match',
  helpersToo: true,
  check({ hook }) {
    const flaw = hook.condition ? flawOf(hook, hook.condition) : null;
    if (!flaw) return null;
    return {
      severity: 'error',
      consequence: 'This guard is never asked, so the calls that it is written for go through unchecked.',
      cause: `Its "if" rule "${hook.condition}" never matches: ${flaw}.`,
      remedy: 'Give each rule a hook entry of its own, written like "Bash(git push *)", or remove "if".',
      key: keyOfEntry(hook),
    };
  },
};
