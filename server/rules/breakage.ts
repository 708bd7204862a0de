import type { Place, Trial } from '../../shared/guard.ts';
import { redact } from '../../shared/redact.ts';
import { shorten } from '../../shared/wording.ts';
import type { Hook } from '../claude/types.ts';
import { blocksOnFailure } from '../claude/verdict.ts';
import { commandLineOf } from '../probe/anatomy/anatomy.ts';
import { type Complaint, type ComplaintKind, complaintIn } from '../probe/complaints.ts';
import { refusedControls, stops } from '../probe/evidence.ts';
import { certainAnswer } from '../probe/prediction.ts';
import { proofsOf } from '../probe/proof.ts';
import type { HookFile } from '../probe/types.ts';
import type { Diagnosis, GuardContext } from './rule.ts';
import { callsOf } from './wording.ts';

export type Details = Omit<Diagnosis, 'severity' | 'consequence'>;

export interface CodeLine {
  place: Place;
  text: string;
}

/** A longer line is minified, and no place to point at. */
const MOST_LINE_CHARACTERS = 2000;

/** An error for a guard that cannot do its job, worded by which way it fails. */
export function broken(context: GuardContext, details: Details): Diagnosis {
  const { evidence, hook } = context;
  const certain = evidence?.trials.length ? null : certainAnswer(context);
  // Set to block, it refuses all calls or none, as the failure shows in its exit code or not. Only a run can tell.
  if (!evidence && !certain && blocksOnFailure(hook, context.setup.launch.version)) {
    const consequence = `${callsOf(hook)} either go through unchecked or are all refused; a probe will show which.`;
    return { severity: 'error', effect: 'unproven', consequence, ...details };
  }
  const refusesAll = certain ? stops(certain) : refusedControls(evidence).length > 0;
  return { ...outage(hook, refusesAll), ...details };
}

/** What it means for its calls that a guard is out of order. */
export function outage(hook: Hook, refusesAll: boolean): Pick<Diagnosis, 'severity' | 'effect' | 'consequence'> {
  return refusesAll
    ? { severity: 'error', effect: 'locked-out', consequence: `${callsOf(hook)} are all refused, harmless ones too.` }
    : { severity: 'error', consequence: `${callsOf(hook)} go through unchecked.` };
}

/** An error for a guard that runs, and lets through something that it means to stop. */
export function leaks(details: Details): Diagnosis {
  return { severity: 'error', consequence: 'Calls that this guard means to stop go through.', ...details };
}

/** A probe saw it deny one call and pass another, whatever its files suggest. */
export function works(context: GuardContext): boolean {
  return proofsOf(context, context.evidence).length > 0;
}

/** A whole search found no call that it tells from a harmless one. */
export function provenNothing(context: GuardContext): boolean {
  return Boolean(context.evidence?.finished && context.evidence.trials.length > 0) && !works(context);
}

/** The first probe run in which the guard's output holds an error message of this kind. */
export function complaintOf({ evidence }: GuardContext, kind: ComplaintKind): (Complaint & { trial: Trial }) | null {
  for (const trial of evidence?.trials ?? []) {
    const complaint = complaintIn(trial.answer);
    if (complaint?.kind === kind) return { ...complaint, trial };
  }
  return null;
}

/** Every line of the guard's code that is no comment, and last its command. */
export function codeLines({ anatomy, hook }: GuardContext): CodeLine[] {
  const lines = anatomy.files
    .filter(({ use }) => use !== 'rules')
    .flatMap(({ path, text }) =>
      text
        .split('\n', 5000)
        .map((line, index) => ({ place: { file: path, line: index + 1 }, text: line.slice(0, MOST_LINE_CHARACTERS) })),
    );
  return [
    ...lines.filter(({ text }) => !/^\s*(#|\/\/)/.test(text)),
    { place: { file: hook.source.file, line: hook.line }, text: commandLineOf(hook) },
  ];
}

/** Finds the name of a program, package or file as a word of its own. */
export function mentionOf(name: string): RegExp {
  return new RegExp(`(?<![\\w-])${name.replace(/\W/g, '.')}(?![\\w-])`);
}

/** Points a diagnosis at the first line that matches, with the change to make there if one is given. */
export function atLine(
  context: GuardContext,
  pattern: RegExp,
  change?: (line: string) => string,
): Pick<Diagnosis, 'place' | 'edit'> {
  return pointAt(
    codeLines(context).find(({ text }) => pattern.test(text)),
    change,
  );
}

export function pointAt(
  line: CodeLine | undefined,
  change?: (line: string) => string,
): Pick<Diagnosis, 'place' | 'edit'> {
  if (!line) return {};
  const before = line.text.trim();
  const shown = (text: string): string => shorten(redact(text), 400);
  return { place: line.place, edit: change ? { before: shown(before), after: shown(change(before)) } : null };
}

export function placeOf({ path, text }: HookFile, offset: number): Place {
  return { file: path, line: text.slice(0, offset).split('\n').length };
}
