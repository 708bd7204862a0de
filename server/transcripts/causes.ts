import type { NoticeKind } from '../../shared/notice.ts';

export const CAUSES = {
  missing: 'Script or program not found',
  notExecutable: 'Script is not executable',
  library: 'A library that it imports is missing',
  syntax: 'Syntax error',
  output: 'Its answer was not understood',
  server: 'Its server failed',
  timeout: 'Timed out',
  cancelled: 'Timed out or was interrupted',
  denied: 'Denied',
} as const;

/** Interpreters exit 2 on these, which Claude Code takes for a deliberate denial. */
const BROKEN_WITH_EXIT_2: [RegExp, string][] = [
  [/^\S+: (?:can't open file '|\d+: cannot open )/, CAUSES.missing],
  [/^\S+: (?:line )?\d+: syntax error/i, CAUSES.syntax],
];

const FAILURES: [RegExp, string][] = [
  [/^Hook (?:output looks like|JSON output validation)|^HTTP hook must return JSON/, CAUSES.output],
  [/^HTTP \d{3} from |^(?:connect|getaddrinfo) E[A-Z_]+ /, CAUSES.server],
  [/executing hook command: ENOENT|: (?:command )?not found$|Cannot find module '\//m, CAUSES.missing],
  [/executing hook command: EACCES|^\S*sh: .{0,500}: Permission denied$/m, CAUSES.notExecutable],
  [/ModuleNotFoundError|ImportError|Cannot find (?:module|package)/, CAUSES.library],
  [/syntax ?error/i, CAUSES.syntax],
  ...BROKEN_WITH_EXIT_2,
];

const BY_EXIT_CODE: Record<number, string> = { 126: CAUSES.notExecutable, 127: CAUSES.missing, 137: 'Killed' };

/** Fixed words for why a hook failed, the same whatever its output says in detail. */
export function causeOf(kind: NoticeKind, detail: string, exitCode: number | null): string {
  const firstMatch = (patterns: [RegExp, string][]): string | undefined =>
    patterns.find(([pattern]) => pattern.test(detail))?.[1];
  if (kind === 'timeout' || kind === 'timeout-blocked') return CAUSES.timeout;
  if (kind === 'cancelled') return CAUSES.cancelled;
  if (kind === 'denied') return firstMatch(BROKEN_WITH_EXIT_2) ?? CAUSES.denied;
  return BY_EXIT_CODE[exitCode ?? 0] ?? firstMatch(FAILURES) ?? (exitCode ? `Exit code ${exitCode}` : 'Failed');
}
