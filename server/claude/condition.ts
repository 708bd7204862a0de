import { relative } from 'node:path';
import picomatch from 'picomatch/posix.js';
import type { Call } from '../../shared/call.ts';
import { commandIsNamed, commandMatches } from './command-rule.ts';
import { namesOf } from './matcher.ts';
import { hasSyntaxError } from './simple-commands.ts';
import type { Launch } from './types.ts';
import { asText, matchesWildcards } from './values.ts';
import { supports } from './versions.ts';

const FILE_TOOLS = ['Read', 'Write', 'Edit', 'NotebookEdit'];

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
  const runsShell = call.tool === 'Bash' || call.tool === 'Monitor';
  if (!namesOf(call.tool).includes(tool) && !(runsShell && tool === 'Bash')) return false;
  if (pattern === null) return true;
  if (runsShell)
    return commandMatches(pattern, asText(call.input.command) ?? '', supports(launch.version, 'ifSeesThroughWrappers'));
  if (call.tool === 'Grep' || call.tool === 'Glob') return matchesWildcards(pattern, asText(call.input.pattern) ?? '');
  // For any other tool, WebFetch and Agent included, a rule with a pattern never matches.
  const file = FILE_TOOLS.includes(call.tool) ? asText(call.input.file_path ?? call.input.notebook_path) : null;
  if (file === null) return false;
  return (pattern.startsWith('*') && matchesWildcards(pattern, file)) || pathMatches(pattern, file, launch);
}

/** Whether an `if` rule holds for a command only by seeing through `env`, `timeout` and the like. */
export function holdsOnlyBehindWrapper(condition: string, { tool, input }: Call): boolean {
  const { pattern } = parseRule(condition);
  const command = asText(input.command) ?? '';
  if (tool !== 'Bash' || pattern === null) return false;
  return !commandMatches(pattern, command, false) && commandMatches(pattern, command, true);
}

/** Claude Code gives up on some commands with a syntax error, which runs the hook, and reads others as far as it can. */
export function holdsOnlyByGuess(condition: string, { input }: Call): boolean {
  const { pattern } = parseRule(condition);
  const command = asText(input.command) ?? '';
  return pattern !== null && hasSyntaxError(command) && !commandIsNamed(pattern, command);
}

/** As a line of .gitignore in the start folder, in the home folder after `~`, or at the top after `//`. */
export function pathMatches(written: string, file: string, { project, machine }: Launch): boolean {
  const [, start, rest = ''] = /^(\/(?=\/)|~(?=\/)|\.\/)?(.*)$/s.exec(written.trimEnd()) ?? [];
  const inside = relative(start === '/' ? '/' : start === '~' ? machine.home : project, file);
  const pattern = rest.replace(/\/$/, '');
  const glob = pattern.includes('/') ? pattern.replace(/^\//, '') : `**/${pattern}`;
  if (!glob || inside.split('/')[0] === '..') return false;
  const options = { dot: true, nocase: true, nobrace: true, noextglob: true, nonegate: true };
  const escaped = glob.replace(/[()|]/g, '\\$&');
  return picomatch([escaped, `${escaped}/**`], options)(inside);
}
