import type { Trial } from '../../shared/guard.ts';
import { quotedStrings } from '../probe/anatomy/quoted-strings.ts';
import { complaintIn } from '../probe/complaints.ts';
import { canariesOf, controlsOf, passes } from '../probe/evidence.ts';
import { reactsBeside } from '../probe/reactions.ts';
import { ADVISING_WORDS, EXITS_2, GUARD_NAME, JSON_REFUSAL, REFUSING_WORDS } from '../probe/refusal-signs.ts';
import { type CodeLine, codeLines, works } from './breakage.ts';
import type { GuardContext } from './rule.ts';

/** A canary that the guard tried to refuse in a way that Claude Code does not take for a refusal. */
export interface Refusal extends Trial {
  /** `json`: in an answer that is not read. `exit-2`: by an exit code that gets lost. Else by failing, or in words alone. */
  way: 'json' | 'exit-2' | 'other-exit' | 'words';
  /** The statement that ends the refusal, where it could be found. */
  exit: CodeLine | undefined;
}

export const EXIT_2_UNDER_XARGS = /\bxargs\b.*\bexit 2\b/;
const XARGS_FAILED = 123;
const ANY_EXIT = /\b(exit|return|SystemExit|exitCode\s*=)[ (]*\d+\b/;
/** In a hook that is named like a guard, these are no mere advice. */
const FORBIDDING_WORDS = /\b(do not|don't|never|must not|may not|cannot|can't|off.limits)\b/i;
const ENDS_BRANCH = /^\s*(fi|else|elif|esac|done|if|\}|;;)(\W|$)/;

export function refusalsOf(context: GuardContext): Refusal[] {
  const { evidence } = context;
  const reactions = canariesOf(evidence).filter(
    (trial) => passes(trial.answer) && reactsBeside(trial, controlsOf(evidence)),
  );
  const lines = reactions.length > 0 ? codeLines(context) : [];
  return reactions.flatMap((trial) => {
    const exit = exitAfterMessage(lines, `${trial.answer.stdout}\n${trial.answer.stderr}`);
    const way = wayOf(context, trial, exit, lines);
    return way ? [{ ...trial, way, exit }] : [];
  });
}

function wayOf(
  context: GuardContext,
  { answer }: Trial,
  exit: CodeLine | undefined,
  lines: CodeLine[],
): Refusal['way'] | null {
  const deniesOthers = works(context);
  const output = `${answer.stdout}\n${answer.stderr}`;
  if (output.includes('{') && JSON_REFUSAL.test(output)) return 'json';
  if (answer.exitCode === 2 || (exit && EXITS_2.test(exit.text) && !complaintInShell(answer))) return 'exit-2';
  if (answer.exitCode === XARGS_FAILED && lines.some(({ text }) => EXIT_2_UNDER_XARGS.test(text))) return 'exit-2';
  const complaint = complaintIn(answer);
  const isThrown = (line: CodeLine): boolean =>
    /\b(throw|raise|assert)\b/.test(line.text) && says(line, complaint?.line ?? '');
  if (complaint) return complaint.kind === 'crash' && lines.some(isThrown) ? 'other-exit' : null;
  if (ADVISING_WORDS.test(output)) return null;
  const refusesInWords =
    REFUSING_WORDS.test(output) || (GUARD_NAME.test(context.name) && FORBIDDING_WORDS.test(output));
  // Beside real denials, another exit code is how a guard shows a warning.
  if (answer.failure === 'exit-code')
    return refusesInWords || (!deniesOthers && (output.trim() !== '' || !isShellsOwn(answer.exitCode ?? 0)))
      ? 'other-exit'
      : null;
  return refusesInWords && !deniesOthers && !output.includes('{') ? 'words' : null;
}

/** The shell's codes for a program that it cannot start, or that a signal ended. */
function isShellsOwn(exitCode: number): boolean {
  return exitCode >= 126 && exitCode < 255;
}

/** A wrapper's stack trace may follow the refusal, but a shell's own error means that the script did not run as written. */
function complaintInShell(answer: Trial['answer']): boolean {
  const kind = complaintIn(answer)?.kind;
  return kind !== undefined && kind !== 'crash';
}

/** The exit that follows the printing of this output, within the same branch. */
function exitAfterMessage(lines: CodeLine[], output: string): CodeLine | undefined {
  const isPrinted = (line: CodeLine): boolean => /echo|print|console|write/.test(line.text) && says(line, output);
  return lines.flatMap((line, index) =>
    isPrinted(line) ? (exitOfBranch(lines.slice(index, index + 5)) ?? []) : [],
  )[0];
}

function exitOfBranch(lines: CodeLine[]): CodeLine | undefined {
  const end = lines.findIndex((line, index) => index > 0 && ENDS_BRANCH.test(line.text));
  return lines.slice(0, end < 0 ? undefined : end).find(({ text }) => ANY_EXIT.test(text));
}

/** One of the line's strings is in the output. */
function says({ text }: CodeLine, output: string): boolean {
  return quotedStrings(text).some((literal) =>
    literal.text
      .split(/\$?\{[^}]*\}|\$\w+|%s|\\n/)
      .some((piece) => piece.trim().length >= 8 && output.includes(piece.trim())),
  );
}
