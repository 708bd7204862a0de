import { styleText } from 'node:util';
import type { Severity, State } from '../../shared/states.ts';

type Style = Parameters<typeof styleText>[0];

const STATE_MARKS: Record<State, [mark: string, style: Style]> = {
  unguarded: ['✖', 'red'],
  'locked-out': ['■', 'magenta'],
  unproven: ['?', 'gray'],
  'at-risk': ['▲', 'yellow'],
  protected: ['✔', 'green'],
  off: ['○', 'gray'],
};
const SEVERITY_STYLES: Record<Severity, Style> = { error: 'red', warning: 'yellow', info: 'gray' };

export function paint(style: Style, text: string): string {
  return process.stdout.isTTY && process.stdout.hasColors() ? styleText(style, text) : text;
}

export function stateMark(state: State): string {
  const [mark, style] = STATE_MARKS[state];
  return paint(style, mark);
}

export function severityWord(severity: Severity): string {
  return paint(SEVERITY_STYLES[severity], severity);
}

/** Users' text on one line, with no control character left that could steer the terminal. */
export function printable(text: string): string {
  return text.replace(/\s*\n\s*/g, ' ').replace(/\p{Cc}/gu, (character) =>
    JSON.stringify(character)
      .slice(1, -1)
      .replace(/\p{Cc}/u, '?'),
  );
}

export function printJson(value: unknown): void {
  console.log(JSON.stringify(value, null, 2));
}
