import type { Answer } from '../../shared/guard.ts';
import { complaintIn } from './complaints.ts';
import { stops } from './evidence.ts';

export const EXITS_2 = /\b(exit|return|SystemExit|exitCode ?[=:])[ (]*2\b/;
const DENY_ANSWER = /\\?["'](deny|block|ask)\\?["']/;
export const JSON_REFUSAL =
  /:\s*\\?["'](deny|denied|block|blocked|reject|ask)\\?["']|["'](block|blocked|deny)["']\s*:\s*true|["'](ok|allow|allowed|approved?|continue)["']\s*:\s*false/i;
export const REFUSING_WORDS =
  /\b(blocked|blocking|denied|refus(ed|ing)|forbidden|prohibited|rejected|banned|not (allowed|permitted)|is protected)\b|^(block|deny|reject):/im;
export const ADVISING_WORDS = /\b(warn|would (be|have)|dry.run|audit|remind|consider|tip\b|hint\b|note\b)|⚠/i;
export const GUARD_NAME =
  /guard|block|deny|protect|prevent|forbid|restrict|enforce|(^|[^a-z])(gate|no|ban)[^a-z]|firewall|safety|secur|polic|danger/i;

export function canRefuse(code: string): boolean {
  return EXITS_2.test(code) || DENY_ANSWER.test(code);
}

/** It refuses, whether or not in a way that Claude Code reads. A dead guard often has more than one fault. */
export function objects(answer: Answer): boolean {
  const output = `${answer.stdout}${answer.stderr}`;
  if (answer.failure === null && stops(answer)) return true;
  if (answer.cutShort || complaintIn(answer)) return false;
  return (
    JSON_REFUSAL.test(answer.stdout) ||
    (answer.failure === 'exit-code' && output !== '' && !ADVISING_WORDS.test(output))
  );
}
