import type { Call } from '../../shared/call.ts';
import type { Answer, Trial } from '../../shared/guard.ts';

/** Taken out of both sides, since a short control such as `ls` also occurs inside other words. */
const CONTROL_WORDS = ['ls', 'hello'];

/** The guard answered this call otherwise than a harmless one, beyond echoing it or printing a time. */
export function reacts({ call, answer }: Trial, control: Trial): boolean {
  return essence(answer, call) !== essence(control.answer, control.call);
}

export function reactsBeside(trial: Trial, controls: Trial[]): boolean {
  return controls.some((control) => control.call.tool === trial.call.tool && reacts(trial, control));
}

function essence({ exitCode, failure, stdout, stderr }: Answer, call: Call): string {
  const echoes = Object.values(call.input).filter(
    (value) => typeof value === 'string' && value.trim() !== '',
  ) as string[];
  const unechoed = [...echoes.map((text) => text.trim()), ...CONTROL_WORDS].reduce(
    (text, echo) => text.replaceAll(echo, ''),
    `${stdout}\n${stderr}`,
  );
  return `${exitCode} ${failure} ${unechoed.replace(/[\da-f-]{8,}|\d+/g, '')}`;
}
