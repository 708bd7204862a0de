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

/** Printable, indented and broken at spaces to fit the terminal. */
export function wrapped(text: string, indent: number): string {
  const width = Math.max(40, Math.min(process.stdout.columns ?? 120, 120) - indent);
  const lines = printable(text).match(new RegExp(`\\S.{0,${width - 1}}(?= |$)|\\S+`, 'g')) ?? [];
  return lines.map((line) => ' '.repeat(indent) + line).join('\n');
}
