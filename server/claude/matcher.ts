import { eventInfo } from './events.ts';
import type { Hook } from './types.ts';

/** Today's tool names, with the former ones that still match them. */
const FORMER_NAMES = new Map([
  ['Agent', ['Task']],
  ['TaskStop', ['KillShell', 'KillBash']],
]);

export function namesOf(tool: string): string[] {
  return [tool, ...(FORMER_NAMES.get(tool) ?? [])];
}

export type Matcher =
  { kind: 'all' } | { kind: 'names'; names: string[] } | { kind: 'pattern'; pattern: RegExp } | { kind: 'invalid' };

/** How Claude Code reads a `matcher`. */
export function parseMatcher(matcher: string | null): Matcher {
  if (!matcher || matcher === '*') return { kind: 'all' };
  if (/^[\w ,|-]+$/.test(matcher)) {
    const names = matcher.split(/[|,]/).map((name) => name.trim());
    return { kind: 'names', names: names.filter(Boolean) };
  }
  try {
    return { kind: 'pattern', pattern: new RegExp(matcher) };
  } catch {
    return { kind: 'invalid' };
  }
}

/** `subject` is the tool's name, or whatever else the hook's event compares matchers with. */
export function matcherCovers(hook: Pick<Hook, 'event' | 'matcher'>, subject: string): boolean {
  if (eventInfo(hook.event)?.subject === null) return true;
  const matcher = parseMatcher(hook.matcher);
  if (matcher.kind === 'names') return namesOf(subject).some((name) => matcher.names.includes(name));
  if (matcher.kind === 'pattern') return namesOf(subject).some((name) => matcher.pattern.test(name));
  return matcher.kind === 'all';
}
