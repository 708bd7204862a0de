import { CELL_STATUSES, type CellStatus, type GridRow, type TeamGuard, type TeamMachine } from './team.ts';

/** The most machines that fit side by side with a word in each cell, and with a shape alone. */
export const GRID_COLUMNS = { worded: 6, compact: 24 } as const;

export interface Cell {
  status: CellStatus;
  /** More than one when the guard applies in several projects, or the project is checked out twice. */
  guards: TeamGuard[];
}

interface GridGroup {
  title: string;
  rows: { row: GridRow; cells: (Cell | undefined)[] }[];
}

export function compareCells(a: CellStatus, b: CellStatus): number {
  return CELL_STATUSES.indexOf(a) - CELL_STATUSES.indexOf(b);
}

export function statusOf(guard: TeamGuard): CellStatus {
  return guard.lastReportedState ? 'not-heard-from' : guard.state;
}

/** A machine's column, by row key. Where a cell holds several guards, the worst wins. */
export function cellsOf(machine: TeamMachine): Map<string, Cell> {
  const cells = new Map<string, Cell>(machine.lacks.map((row) => [row, { status: 'missing', guards: [] }]));
  for (const guard of machine.guards) {
    const status = statusOf(guard);
    const cell = cells.get(guard.row) ?? { status, guards: [] };
    if (compareCells(status, cell.status) < 0) cell.status = status;
    cell.guards.push(guard);
    cells.set(guard.row, cell);
  }
  return cells;
}

/** The rows that concern these machines, grouped by project, with one cell for each machine. */
export function gridOf(rows: GridRow[], machines: TeamMachine[]): GridGroup[] {
  const columns = machines.map(cellsOf);
  const groups = new Map<string | null, GridGroup>();
  for (const row of rows) {
    const cells = columns.map((column) => column.get(row.key));
    if (!cells.some(Boolean)) continue;
    const group = groups.get(row.project) ?? { title: row.project ?? 'Across projects', rows: [] };
    group.rows.push({ row, cells });
    groups.set(row.project, group);
  }
  return [...groups.values()];
}

/** What a legend has to explain. */
export function statusesShown(machines: TeamMachine[]): CellStatus[] {
  const shown = new Set(machines.flatMap((machine) => [...cellsOf(machine).values()].map(({ status }) => status)));
  return CELL_STATUSES.filter((status) => shown.has(status));
}
