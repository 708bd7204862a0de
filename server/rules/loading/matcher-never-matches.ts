import { eventInfo } from '../../claude/events.ts';
import { matcherCovers, parseMatcher } from '../../claude/matcher.ts';
import type { Hook } from '../../claude/types.ts';
import type { Rule } from '../rule.ts';

const TOOLS =
  'Bash Write Edit Read Glob Grep WebFetch WebSearch NotebookEdit Agent Skill PowerShell TodoWrite ExitPlanMode AskUserQuestion'.split(
    ' ',
  );
/** What people and other products call these tools. */
const OTHER_NAMES: Record<string, string> = {
  shell: 'Bash',
  sh: 'Bash',
  terminal: 'Bash',
  command: 'Bash',
  multiedit: 'Edit',
  fetch: 'WebFetch',
  task: 'Agent',
};

/** The tools that a matcher is plainly meant for and does not match. */
export function toolsMissedBy(hook: Hook): string[] {
  if (!eventInfo(hook.event)?.hasTool || !hook.matcher) return [];
  const withoutPatterns = hook.matcher.replace(/\(\?i\)|(?<=\w)\([^)]*\)?/g, '');
  const words = /\(\?<?!/.test(withoutPatterns)
    ? []
    : (withoutPatterns.match(/[\w-]+/g) ?? []).map((word) => word.toLowerCase());
  const meant = words.flatMap(
    (word) => TOOLS.find((tool) => [tool, `${tool}tool`].some((name) => name.toLowerCase() === word)) ?? [],
  );
  const coversNothing = !TOOLS.some((tool) => matcherCovers(hook, tool)) && !hook.matcher.includes('mcp__');
  const guessed = coversNothing
    ? words.flatMap((word) =>
        Object.hasOwn(OTHER_NAMES, word)
          ? (OTHER_NAMES[word] ?? [])
          : TOOLS.filter((tool) => isNearly(word, tool.toLowerCase())),
      )
    : [];
  const isAboutMcp = /^\W*mcp__/.test(hook.matcher) && parseMatcher(hook.matcher).kind === 'pattern';
  return isAboutMcp ? [] : [...new Set([...meant, ...guessed])].filter((tool) => !matcherCovers(hook, tool));
}

/** The same letters in another order, or with the last one lost. */
function isNearly(word: string, tool: string): boolean {
  return [...word].sort().join('') === [...tool].sort().join('') || word === tool.slice(0, -1);
}

export const matcherNeverMatches: Rule = {
  id: 'matcher-never-matches',
  title: 'Matcher does not match',
  helpersToo: true,
  check({ hook }) {
    if (eventInfo(hook.event)?.subject === null || hook.type === 'mod') return null;
    const matcher = parseMatcher(hook.matcher);
    const missed = toolsMissedBy(hook);
    const server = matcher.kind === 'names' ? matcher.names.find((name) => /^mcp__(?!.*__.)/.test(name)) : undefined;
    const isBlank = matcher.kind === 'names' && matcher.names.length === 0;
    if (matcher.kind !== 'invalid' && missed.length === 0 && !server && !isBlank) return null;

    const shown = `The matcher "${hook.matcher}"`;
    const usesPermissionSyntax = /^\w+\(.*\)$/.test(hook.matcher ?? '');
    const causes: [boolean, string][] = [
      [
        usesPermissionSyntax,
        `${shown} is written as a permission rule, but a matcher is compared with the tool's name alone, so it never matches.`,
      ],
      [matcher.kind === 'invalid', `${shown} is not a valid regular expression, so it never matches.`],
      [
        server !== undefined,
        `${shown} names an MCP server, but a matcher must cover a tool's whole name, so it never matches.`,
      ],
      [
        true,
        `${shown} never matches ${missed.join(' or ') || 'any tool'}: names are exact and case-sensitive, and are separated by | or a comma.`,
      ],
    ];
    const wanted =
      server && missed.length === 0
        ? `${server.replace(/__$/, '')}__.*`
        : [...TOOLS.filter((tool) => matcherCovers(hook, tool)), ...missed].join('|');
    return {
      severity: 'error',
      consequence: `This guard is never asked about ${missed.length > 0 ? missed.join(' or ') : 'these'} calls, so they go through unchecked.`,
      cause: causes.find(([applies]) => applies)?.[1] ?? '',
      remedy: `Set "matcher" to "${wanted || '*'}"${usesPermissionSyntax ? ', and put the rule in "if" to narrow it' : ''}.`,
      key: `${hook.source.file}:${hook.matcher}`,
    };
  },
};
