import { structuredPatch } from 'diff';
import { counts, type Finding } from '../../shared/guard.ts';
import type { FileDiff, Preview, Repair, RepairRun, Withheld } from '../../shared/repair.ts';
import { STATE_LABELS } from '../../shared/states.ts';
import { count } from '../../shared/wording.ts';
import type { Assessment } from '../guards/types.ts';
import { findingsOf, printFinding, summaryOf } from './check-report.ts';
import { paint, printable, stateMark, wrapped } from './terminal.ts';

const COVERED = 'A repair now covers for this mistake, which is still in the script.';

/**
 * The errors that no repair answers, and every line of a script that should change. Those seen before the repairs count
 * too: under `"onFailure": "block"` a wrong exit code stops the call, and is still worth correcting.
 */
export function leftByHand(before: Assessment[], after: Assessment[], repairs: Repair[]): Finding[] {
  const answered = new Set(repairs.flatMap(({ answers }) => answers.map(({ causeId }) => causeId)));
  const covered = before
    .flatMap(findingsOf)
    .filter(({ edit, severity }) => edit && severity === 'error')
    .map((finding): Finding => ({ ...finding, severity: 'warning', consequence: COVERED }));
  const standing = after.flatMap(findingsOf).filter(({ edit, severity }) => edit || severity === 'error');
  const left = [...covered, ...standing].filter((finding) => counts(finding) && !answered.has(finding.causeId));
  return [...new Map(left.map((finding) => [`${finding.causeId} ${finding.place?.file}`, finding])).values()];
}

export function printRepairs({ repairs, files, forecasts }: Preview): void {
  if (repairs.length === 0) return;
  console.log(paint('bold', `${count(repairs.length, 'repair')}:`));
  for (const { title, notes } of repairs) {
    console.log(`  • ${printable(title)}`);
    for (const note of notes) console.log(wrapped(note, 4));
  }
  console.log();
  files.forEach(printDiff);
  for (const { name, before, after } of forecasts)
    console.log(
      `${stateMark(after)} ${printable(name)}  ${paint('gray', before === after ? 'Still:' : `${STATE_LABELS[before]} →`)} ${STATE_LABELS[after]}`,
    );
  if (forecasts.length > 0) console.log();
}

export function printWithheld(withheld: Withheld[], byHand: Finding[]): void {
  if (withheld.length > 0) console.log(paint('bold', 'Left as it is:'));
  for (const { title, reason, files } of withheld) {
    console.log(`  • ${printable(title)}\n${wrapped(reason, 4)}\n`);
    files.forEach(printDiff);
  }
  if (byHand.length > 0) console.log(paint('bold', 'To mend by hand:'));
  for (const finding of byHand) printFinding(finding, process.cwd());
}

export function printOutcome({ repairs }: Preview, applied: boolean, assessments: Assessment[]): void {
  const amount = count(repairs.length, 'repair');
  if (applied) console.log(`Applied ${amount}. \`guardwatch fix --undo\` reverses this run.`);
  else if (repairs.length > 0)
    console.log(`Nothing was changed. \`guardwatch fix --yes\` applies the ${amount} above.`);
  else console.log('There is nothing that guardwatch can safely repair.');
  console.log(summaryOf(assessments));
}

export function printUndone({ repairs, files }: RepairRun): void {
  for (const { title } of repairs) console.log(`Undone: ${printable(title)}`);
  for (const { path } of files) console.log(`Restored ${printable(path)}`);
}

function printDiff({ path, before, after, remarks }: FileDiff): void {
  console.log(paint('bold', `--- ${printable(path)}\n+++ ${printable(path)}`));
  for (const remark of remarks) console.log(remark);
  for (const hunk of structuredPatch('', '', before, after, '', '', { context: 3 }).hunks) {
    console.log(paint('cyan', `@@ -${hunk.oldStart},${hunk.oldLines} +${hunk.newStart},${hunk.newLines} @@`));
    for (const line of hunk.lines) {
      const shown = line.split('\t').map(printable).join('\t');
      console.log(line.startsWith('+') ? paint('green', shown) : line.startsWith('-') ? paint('red', shown) : shown);
    }
  }
  console.log();
}
