import { type ReactNode, useSyncExternalStore } from 'react';
import { Link } from 'wouter';
import type { GridRow, Review, TeamMachine } from '../../../shared/team.ts';
import { type Cell, GRID_COLUMNS, gridOf, statusesShown } from '../../../shared/team-grid.ts';
import { CELL_LABELS, rowTitle } from '../../../shared/team-wording.ts';
import { Section, usePage } from '../kit/index.ts';
import { MachineLink, teamHref } from './links.tsx';
import { StatusMark, StatusWord, toneOf } from './StatusMark.tsx';

const ROWS_ON_A_PAGE = 20;
// In pixels.
const ROOM_FOR_NAMES = 200;
const COMPACT_COLUMN_WIDTH = 32;
const WORDED_COLUMN_WIDTH = 150;

function onResize(listener: () => void): () => void {
  addEventListener('resize', listener);
  return () => removeEventListener('resize', listener);
}

export function GuardGrid({ review }: { review: Review }): ReactNode {
  const width = useSyncExternalStore(onResize, () => innerWidth);
  const fitting = Math.max(1, Math.floor((width - ROOM_FOR_NAMES) / COMPACT_COLUMN_WIDTH));
  const [machines, machinePager] = usePage(review.machines, Math.min(GRID_COLUMNS.compact, fitting), 'Machines');
  const [rows, rowPager] = usePage(review.rows, ROWS_ON_A_PAGE, 'Guards');
  const narrow = width < WORDED_COLUMN_WIDTH * (machines.length + 1);
  const compact = narrow || review.machines.length > GRID_COLUMNS.worded;
  return (
    <Section title="Guards by machine" description="Worst first. Open a cell for its timeline." actions={machinePager}>
      {compact && (
        <div className="row team-legend">
          {statusesShown(machines).map((status) => (
            <StatusWord key={status} status={status} />
          ))}
        </div>
      )}
      <section className="card table team-grid" data-compact={compact} aria-label="Guards by machine, table">
        <table>
          <thead>
            <tr>
              <th scope="col">Guard</th>
              {machines.map((machine) => (
                <th key={machine.id} scope="col">
                  <MachineLink review={review} machine={machine} />
                </th>
              ))}
            </tr>
          </thead>
          {gridOf(rows, machines).map((group) => (
            <tbody key={group.rows[0]?.row.key}>
              <tr>
                <th scope="rowgroup" colSpan={machines.length + 1}>
                  <span>{group.title}</span>
                </th>
              </tr>
              {group.rows.map(({ row, cells }) => (
                <tr key={row.key}>
                  <th scope="row" title={row.event}>
                    {row.name}
                  </th>
                  {machines.map((machine, index) => (
                    <GridCell key={machine.id} review={review} machine={machine} row={row} cell={cells[index]} />
                  ))}
                </tr>
              ))}
            </tbody>
          ))}
        </table>
      </section>
      {rowPager}
    </Section>
  );
}

function GridCell(props: { review: Review; machine: TeamMachine; row: GridRow; cell: Cell | undefined }): ReactNode {
  const { review, machine, row, cell } = props;
  if (!cell) {
    return (
      <td className="team-absent">
        <span aria-hidden>–</span>
        <span className="visually-hidden">Not on this machine</span>
      </td>
    );
  }
  const label = CELL_LABELS[cell.status];
  return (
    <td data-tone={toneOf(cell.status)} data-status={cell.status}>
      <Link
        href={teamHref(review, { machine: machine.id, guard: row.key })}
        className="badge"
        aria-label={`${label}: ${rowTitle(row)} on ${machine.label}`}
        title={label}
      >
        <StatusMark status={cell.status} />
        <span>{label}</span>
      </Link>
    </td>
  );
}
