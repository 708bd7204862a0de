import type { CellStatus, Change, GridRow, TeamMachine } from '../../../shared/team.ts';
import { compareCells } from '../../../shared/team-grid.ts';
import { CELL_LABELS, incidentTitle, listed, rowTitle } from '../../../shared/team-wording.ts';
import { perObject } from '../../probe/memo.ts';
import type { SignOff } from '../sign-off.ts';
import { isHeard, type Member, reportedCells, scriptsOf } from './machines.ts';
import { Remarks } from './remarks.ts';

type Snapshot = Pick<SignOff, 'rows' | 'machines'>;
type MachineSnapshot = Snapshot['machines'][number];
type Column = Map<string, { title: string; status: CellStatus; scripts: string }>;
type Difference = [kind: Change['kind'], message: string];

const KINDS: Change['kind'][] = ['worse', 'changed', 'better'];

export function snapshotOf(machines: TeamMachine[], rows: GridRow[]): Snapshot {
  const places = new Map(rows.map((row, index) => [row.key, index]));
  return {
    rows: rows.map((row) => ({ key: row.key, title: rowTitle(row) })),
    machines: machines
      .filter((machine) => machine.reportedAt !== null)
      .map((machine) => ({
        id: machine.id,
        label: machine.label,
        heard: isHeard(machine),
        claudeVersions: machine.claudeVersions,
        cells: [...reportedCells(machine)].map(([key, cell]) => [places.get(key) ?? -1, cell.status, scriptsOf(cell)]),
      })),
  };
}

/** What is different from the last sign-off, and the incidents in between, worst first. */
export function changesSince(signOff: SignOff, members: Member[], rows: GridRow[]): Change[] {
  const changes = new Remarks<Change['kind']>();
  const titles = new Map(rows.map((row) => [row.key, rowTitle(row)]));
  const earlier = new Map(signOff.machines.map((machine) => [machine.id, machine]));
  for (const { machine, cells } of members) {
    const before = earlier.get(machine.id);
    earlier.delete(machine.id);
    const differences: Difference[] = before
      ? [...machineDifferences(before, machine), ...guardDifferences(columnOf(before, signOff), cells, titles)]
      : [['changed', 'Began to report.']];
    for (const [kind, message] of differences) changes.add(kind, message, machine.id);
  }
  for (const { report } of members) {
    for (const { kind, openedAt, resolvedAt } of report.incidents) {
      if (openedAt <= signOff.at) continue;
      const message = `${incidentTitle(kind)}, and the incident is ${resolvedAt === null ? 'still open' : 'over'}.`;
      changes.add(resolvedAt === null ? 'worse' : 'changed', message, report.machine.id);
    }
  }
  const gone = [...earlier.values()].map((machine) => machine.label);
  if (gone.length > 0) changes.add('worse', `There is no longer a report from ${listed(gone, 10)}.`);
  return changes.list().sort((a, b) => KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind));
}

const columnOf = perObject((machine: MachineSnapshot, { rows }: Snapshot): Column => {
  const column: Column = new Map();
  for (const [place, status, scripts] of machine.cells) {
    const row = rows[place];
    if (row) column.set(row.key, { title: row.title, status, scripts });
  }
  return column;
});

function* machineDifferences(before: MachineSnapshot, after: TeamMachine): Generator<Difference> {
  if (before.heard !== isHeard(after)) yield isHeard(after) ? ['better', 'Reports again.'] : ['worse', 'Went quiet.'];
  const [was, is] = [before, after].map((machine) => listed(machine.claudeVersions) || 'an unknown version');
  if (was !== is) yield ['changed', `Claude Code went from ${was} to ${is}.`];
}

function* guardDifferences(before: Column, after: Member['cells'], titles: Map<string, string>): Generator<Difference> {
  // One cause takes several guards the same way, and is said once.
  const moves = new Map<string, { kind: Change['kind']; titles: string[] }>();
  for (const [key, { title }] of before) if (!after.has(key)) yield ['worse', `${title} is gone.`];
  for (const [key, cell] of after) {
    const { status } = cell;
    const title = titles.get(key) ?? key;
    const was = before.get(key);
    if (!was) yield ['changed', `${title} is new: “${CELL_LABELS[status]}”.`];
    if (was && was.scripts !== scriptsOf(cell)) yield ['changed', `The script of ${title} changed.`];
    if (!was || was.status === status) continue;
    const move = `went from “${CELL_LABELS[was.status]}” to “${CELL_LABELS[status]}”`;
    moves.set(move, { kind: directionOf(was.status, status), titles: [...(moves.get(move)?.titles ?? []), title] });
  }
  for (const [move, { kind, titles }] of moves) yield [kind, `${listed(titles, 10)} ${move}.`];
}

function directionOf(was: CellStatus, is: CellStatus): Change['kind'] {
  if (is === 'off' || is === 'unguarded' || is === 'locked-out') return 'worse';
  return was !== 'off' && compareCells(is, was) < 0 ? 'worse' : 'better';
}
