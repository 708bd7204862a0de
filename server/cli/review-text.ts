import { compareStates } from '../../shared/states.ts';
import type { Span } from '../../shared/status.ts';
import type { CellStatus, Figures, Remark, Review, TeamMachine } from '../../shared/team.ts';
import { compareCells, GRID_COLUMNS, gridOf, statusesShown, statusOf } from '../../shared/team-grid.ts';
import {
  CELL_LABELS,
  FIGURES,
  lastHeard,
  listed,
  MACHINE_LOOKS,
  machineTroubles,
  NO_CHANGES,
  periodLabels,
  remarkLists,
  troubles,
  versionsOf,
} from '../../shared/team-wording.ts';
import { DAY } from '../../shared/time.ts';
import { duration, shorten } from '../../shared/wording.ts';
import { foldName } from '../team/policy.ts';
import type { Report } from '../team/report/format.ts';
import { timelinesOf } from '../team/report/history.ts';
import { paint, printable, stateMark } from './terminal.ts';

const NAME_WIDTH = 32;
const TIMELINE_WIDTH = 56;

export function reviewText(review: Review): string {
  const { verdict, lastSignOff, machines, skipped } = review;
  const labels = new Map(machines.map(({ id, label }) => [id, label]));
  const lines = (remarks: Remark<string>[], empty: string): string[] =>
    remarks.length > 0 ? remarks.map((remark) => remarkLine(remark, labels)) : [empty];
  const sections = [
    [
      `${stateMark(verdict.tone)} ${paint('bold', printable(verdict.sentence))}`,
      ...verdict.details.map(printable),
    ].join('\n  '),
    lastSignOff &&
      section(`Since the sign-off on ${printable(lastSignOff.by)}, ${duration(review.at - lastSignOff.at)} ago`, [
        ...(lastSignOff.note ? [paint('gray', `“${printable(lastSignOff.note)}”`)] : []),
        ...lines(lastSignOff.changes, NO_CHANGES),
      ]),
    section('Machines, worst first', machineLines(review)),
    section('Guards by machine', gridLines(review)),
    ...remarkLists(review).map(({ title, remarks, empty }) => section(title, lines(remarks, empty))),
    machines.length > 0 && section('This period and the last', figureLines(review.days, review)),
    section(
      'Skipped files',
      skipped.map(({ file, reason }) => printable(`${file}: ${reason}`)),
    ),
    paint('gray', review.caveat),
  ];
  return sections.filter(Boolean).join('\n\n');
}

export function machineText(review: Review, reports: Report[], name: string): string {
  const machine = review.machines.find((each) => [each.label, each.name].map(foldName).includes(foldName(name)));
  if (!machine) throw new Error(`No machine is named ${printable(name)}.`);
  const from = review.at - review.days * DAY;
  const spansOf = timelinesOf(
    reports.find((report) => report.machine.id === machine.id),
    from,
  );
  const guards = machine.guards
    .toSorted((a, b) => compareCells(statusOf(a), statusOf(b)))
    .flatMap((guard) => [
      `${mark(statusOf(guard))} ${printable(`${guard.name} in ${guard.project}: ${[CELL_LABELS[statusOf(guard)], ...troubles(guard.findings)].join('. ')}`)}`,
      `  [${timeline(spansOf(guard.id), from, review.at)}]`,
    ]);
  const sections = [
    machineLine(machine, review.at, 0),
    section(`${periodLabels(review.days).current}, left to right; blank time was not observed`, guards),
    section('This period and the last', figureLines(review.days, machine)),
  ];
  return sections.filter(Boolean).join('\n\n');
}

function section(title: string, lines: string[]): string {
  return lines.length > 0 ? [paint('bold', title), ...lines].join('\n  ') : '';
}

function mark(status: CellStatus): string {
  if (status === 'missing') return paint('red', '∅');
  return status === 'not-heard-from' ? paint('gray', '…') : stateMark(status);
}

function remarkLine({ machines, message }: Remark<string>, labels: Map<string, string>): string {
  const names = listed(
    machines.map((id) => labels.get(id) ?? id),
    10,
  );
  return printable(names ? `${names}: ${message}` : message);
}

function machineLines({ machines, at }: Review): string[] {
  const width = Math.min(NAME_WIDTH, Math.max(...machines.map(({ label }) => label.length)));
  const digits = String(machines.length).length;
  return machines.flatMap((machine, index) => [
    `${String(index + 1).padStart(digits)} ${machineLine(machine, at, width)}`,
    ...machineTroubles(machine).map((trouble) => `${' '.repeat(digits + 5)}${printable(trouble)}`),
  ]);
}

function machineLine(machine: TeamMachine, now: number, width: number): string {
  const { like, label } = MACHINE_LOOKS[machine.status];
  const facts = `last report: ${lastHeard(machine, now).toLowerCase()}; Claude Code: ${versionsOf(machine).toLowerCase()}`;
  return `${mark(like)} ${printable(machine.label).padEnd(width)}  ${label.padEnd(23)}  ${paint('gray', facts)}`;
}

/** Columns are numbered as in the list of machines. */
function gridLines({ rows, machines: all }: Review): string[] {
  if (rows.length === 0) return [];
  const machines = all.slice(0, GRID_COLUMNS.compact);
  const line = (title: string, cells: string[]): string =>
    shorten(printable(title), NAME_WIDTH).padEnd(NAME_WIDTH) + cells.join('');
  return [
    line(
      '',
      machines.map((_, index) => String(index + 1).padStart(3)),
    ),
    ...gridOf(rows, machines).flatMap((group) => [
      printable(group.title),
      ...group.rows.map(({ row, cells }) =>
        line(
          `  ${row.name}`,
          cells.map((cell) => `  ${cell ? mark(cell.status) : ' '}`),
        ),
      ),
    ]),
    statusesShown(machines)
      .map((status) => `${mark(status)} ${CELL_LABELS[status]}`)
      .join('   '),
    ...(all.length > machines.length
      ? [`These are the worst ${machines.length} machines; --html and --csv hold all.`]
      : []),
  ];
}

function figureLines(days: number, { current, previous }: { current: Figures; previous: Figures }): string[] {
  const labels = periodLabels(days);
  const line = (...cells: string[]): string =>
    cells
      .map((cell) => cell.padEnd(18))
      .join('')
      .trimEnd();
  return [
    line('', labels.current, labels.previous),
    ...FIGURES.map(({ label, show }) => line(label, show(current), show(previous))),
  ];
}

/** Each character is a slice of the period, in the worst state that it saw. */
function timeline(spans: Span[], from: number, to: number): string {
  const worstFirst = spans.toSorted((a, b) => compareStates(a.state, b.state));
  const slice = (to - from) / TIMELINE_WIDTH;
  return Array.from({ length: TIMELINE_WIDTH }, (_, index) => {
    const worst = worstFirst.find((span) => span.to > from + index * slice && span.from < from + (index + 1) * slice);
    return worst ? stateMark(worst.state) : ' ';
  }).join('');
}
