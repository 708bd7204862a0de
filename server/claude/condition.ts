import { dirname, isAbsolute, relative } from 'node:path';
import picomatch from 'picomatch/posix.js';
import type { Call } from '../../shared/call.ts';
import { commandMatches } from './command-rule.ts';
import { namesOf } from './matcher.ts';
import type { Launch } from './types.ts';
import { asText } from './values.ts';

export interface Rule {
  tool: string;
  /** What stands in the brackets; null when the rule covers every call of the tool. */
  pattern: string | null;
}

/** Reads an `if` value. Text that is not `Tool(pattern)` is all taken for a tool's name. */
export function parseRule(text: string): Rule {
  const [, tool, pattern] = /^([^(]+)\((.*)\)$/s.exec(text) ?? [];
  if (tool === undefined || pattern === undefined) return { tool: text, pattern: null };
  return { tool, pattern: pattern === '' || pattern === '*' ? null : pattern.replace(/\\([()\\])/g, '$1') };
}

/** Whether a hook with this `if` runs for a call, whose input is as the hook would receive it. */
export function conditionHolds(condition: string, call: Call, launch: Launch): boolean {
  const { tool, pattern } = parseRule(condition);
  if (!namesOf(call.tool).includes(tool)) return false;
  if (pattern === null) return true;
  if (call.tool === 'Bash') return commandMatches(pattern, asText(call.input.command) ?? '', launch.version);
  const file = asText(call.input.file_path ?? call.input.notebook_path);
  return file !== null && pathMatches(pattern, file, launch);
}

function pathMatches(pattern: string, file: string, { project }: Launch): boolean {
  const inside = relative(project, file);
  if (isAbsolute(inside) || dirname(inside).startsWith('..') || !pattern) return false;
  return picomatch([pattern, `**/${pattern}`], { dot: true })(inside);
}
