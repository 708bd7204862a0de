import type { Trial } from '../../shared/guard.ts';
import { quotedStrings } from '../probe/anatomy/quoted-strings.ts';
import { complaintIn } from '../probe/complaints.ts';
import { canariesOf, controlsOf, passes } from '../probe/evidence.ts';
import { reacts } from '../probe/search.ts';
import { type CodeLine, codeLines, works } from './breakage.ts';
import type { GuardContext } from './rule.ts';

/** A canary that the guard tried to refuse in a way that Claude Code does not take for a refusal. */
export interface Refusal extends Trial {
  /** `json`: in an answer that is not read. `exit-2`: by an exit code that gets lost. Else by failing, or in words alone. */
  way: 'json' | 'exit-2' | 'other-exit' | 'words';
  /** The statement that ends the refusal, where it could be found. */
  exit: CodeLine | undefined;
}

export const EXITS_2 = /\b(exit|return|SystemExit|exitCode\s*=)[ (]*2\b/;
export const JSON_REFUSAL =
  /:\s*\\?["'](deny|denied|block|blocked|reject)\\?["']|["'](block|blocked|deny)["']\s*:\s*true|["'](ok|allow|allowed|approved?|continue)["']\s*:\s*false/i;
const ANY_EXIT = /\b(exit|return|SystemExit|exitCode\s*=)[ (]*\d+\b/;
const REFUSING_WORDS =
  /\b(blocked|blocking|denied|refus(ed|ing)|forbidden|prohibited|rejected|banned|not (allowed|permitted)|is protected)\b/i;
const ADVISING_WORDS = /\b(warn|would (be|have)|dry.run|audit|remind|consider|tip\b|hint\b|note\b)|⚠/i;
const ENDS_BRANCH = /^\s*(fi|else|elif|esac|done|if|\}|;;)(\W|$)/;

export function refusalsOf(context: GuardContext): Refusal[] {
  const { evidence } = context;
  const reactions = canariesOf(evidence).filter(
    (trial) =>
      passes(trial.answer) &&
      controlsOf(evidence).some((control) => control.call.tool === trial.call.tool && reacts(trial, control)),
  );
  const lines = reactions.length > 0 ? codeLines(context) : [];
  return reactions.flatMap((trial) => {
    const exit = exitAfterMessage(lines, `${trial.answer.stdout}\n${trial.answer.stderr}`);
    const way = wayOf(trial, exit, works(context));
    return way ? [{ ...trial, way, exit }] : [];
  });
}

function wayOf({ answer }: Trial, exit: CodeLine | undefined, deniesOthers: boolean): Refusal['way'] | null {
  const output = `${answer.stdout}\n${answer.stderr}`;
  if (output.includes('{') && JSON_REFUSAL.test(output)) return 'json';
  if (answer.exitCode === 2 || (exit && EXITS_2.test(exit.text) && !complaintInShell(answer))) return 'exit-2';
  if (complaintIn(answer) || ADVISING_WORDS.test(output)) return null;
  const refusesInWords = REFUSING_WORDS.test(output);
  // Beside real denials, another exit code is how a guard shows a warning.
  if (answer.failure === 'exit-code')
    return refusesInWords || (!deniesOthers && (output.trim() !== '' || answer.exitCode === 1)) ? 'other-exit' : null;
  return refusesInWords && !deniesOthers && !output.includes('{') ? 'words' : null;
}

/** A wrapper's stack trace may follow the refusal, but a shell's own error means that the script did not run as written. */
function complaintInShell(answer: Trial['answer']): boolean {
  const kind = complaintIn(answer)?.kind;
  return kind !== undefined && kind !== 'crash';
}

/** The exit that follows the printing of this output, within the same branch. */
function exitAfterMessage(lines: CodeLine[], output: string): CodeLine | undefined {
  const isPrinted = ({ text }: CodeLine): boolean =>
    /echo|print|console|write/.test(text) &&
    quotedStrings(text).some((literal) =>
      literal.text
        .split(/\$?\{[^}]*\}|\$\w+|%s|\\n/)
        .some((piece) => piece.trim().length >= 8 && output.includes(piece.trim())),
    );
  return lines.flatMap((line, index) =>
    isPrinted(line) ? (exitOfBranch(lines.slice(index, index + 5)) ?? []) : [],
  )[0];
}

function exitOfBranch(lines: CodeLine[]): CodeLine | undefined {
  const end = lines.findIndex((line, index) => index > 0 && ENDS_BRANCH.test(line.text));
  return lines.slice(0, end < 0 ? undefined : end).find(({ text }) => ANY_EXIT.test(text));
}
