import { describeCall } from '../../shared/call.ts';
import {
  type Comparison,
  type DrilledGuard,
  type DrillResult,
  differs,
  PURPOSE_LABELS,
  VERDICT_STATES,
  verdictLabel,
  wentWrong,
} from '../../shared/drill.ts';
import type { State } from '../../shared/states.ts';
import { count, shorten } from '../../shared/wording.ts';
import { paint, printable, stateMark } from './terminal.ts';

const OUTCOME_WIDTH = 'predicted  '.length;
const HEADINGS = `    ${'predicted'.padEnd(OUTCOME_WIDTH)}observed`;
const UNDER_THE_CALL = ' '.repeat(4 + 2 * OUTCOME_WIDTH);

/** A drill's result for the terminal. */
export function describeDrill(result: DrillResult): string {
  const { version, project, notes, calls, missingScript, settingsErrors, guards } = result;
  const nameOf = (id: string): string => guards.find((guard) => guard.id === id)?.name ?? id;
  const sections = [
    [paint('bold', printable(`Claude Code ${version} in ${project}`)), ...notes.map(printable)],
    table(
      'Calls',
      calls.flatMap((call) => {
        const subject = `${PURPOSE_LABELS[call.purpose]}: ${callText(call)}`;
        return rows(call, wentWrong(call) ? 'unguarded' : 'protected', subject);
      }),
    ),
    table(
      'With one script taken away',
      missingScript.flatMap((test) =>
        rows(
          test,
          test.observed === 'runs' ? 'at-risk' : 'protected',
          `Without ${nameOf(test.guardId)}: ${callText(test)}`,
        ),
      ),
    ),
    titled(
      'Settings that Claude Code finds invalid',
      (settingsErrors ?? []).map(({ file, message }) => `  ${printable(`${file}: ${message}`)}`),
    ),
    titled('Guards', guards.flatMap(guardLines)),
    [summary(result)],
  ];
  return sections.flatMap((lines) => (lines.length ? lines.join('\n') : [])).join('\n\n');
}

function callText({ call }: Comparison): string {
  return shorten(describeCall(call), 100);
}

function titled(title: string, lines: string[]): string[] {
  return lines.length ? [paint('bold', title), ...lines] : [];
}

function table(title: string, lines: string[]): string[] {
  return titled(title, lines.length ? [paint('gray', HEADINGS), ...lines] : []);
}

function rows(comparison: Comparison, standing: State, subject: string): string[] {
  const { predicted, observed, message, note } = comparison;
  const mark = stateMark(observed === 'unknown' ? 'unproven' : differs(comparison) ? 'unguarded' : standing);
  return [
    `  ${mark} ${predicted.padEnd(OUTCOME_WIDTH)}${observed.padEnd(OUTCOME_WIDTH)}${printable(subject)}`,
    ...[message, note].flatMap((text) => (text ? UNDER_THE_CALL + paint('gray', printable(text)) : [])),
  ];
}

function guardLines(guard: DrilledGuard): string[] {
  const line = `  ${stateMark(VERDICT_STATES[guard.verdict])} ${printable(guard.name)}: ${verdictLabel(guard)}`;
  return guard.verdict === 'confirmed' ? [line] : [line, `    ${paint('gray', printable(guard.why))}`];
}

function summary({ calls, missingScript }: DrillResult): string {
  const all = [...calls, ...missingScript];
  const amounts: [number, string][] = [
    [calls.filter((call) => wentWrong(call) && call.observed === 'runs').length, 'got past the hooks'],
    [calls.filter((call) => wentWrong(call) && call.observed === 'stopped').length, 'refused that should run'],
    [all.filter(differs).length, 'not as predicted'],
    [all.filter(({ observed }) => observed === 'unknown').length, 'unknown'],
  ];
  const remarks = amounts.flatMap(([amount, words]) => (amount > 0 ? `${amount} ${words}` : []));
  return `${count(all.length, 'call')}: ${remarks.join(', ') || 'no surprises'}. No tokens were spent.`;
}
