import { groupBy, groupsOf } from '../../../shared/group-by.ts';
import { compareStates } from '../../../shared/states.ts';
import type { GuardRow } from '../../../shared/status.ts';

/** One line of the Overview: a guard, or all the copies of one that applies in many projects. */
export interface Row {
  key: string;
  /** The copy that is worst off, which the row shows. */
  worst: GuardRow;
  /** Worst first. */
  copies: GuardRow[];
  /** Null for a guard that belongs to no one project. */
  project: string | null;
}

export interface Group {
  project: string | null;
  rows: Row[];
}

const collator = new Intl.Collator(undefined, { numeric: true });

function worstFirst(a: GuardRow, b: GuardRow): number {
  return compareStates(a.state, b.state) || collator.compare(a.name, b.name) || collator.compare(a.project, b.project);
}

/** Worst first. */
export function toRows(guards: GuardRow[]): Row[] {
  const keyOf = ({ source, id, family }: GuardRow) => (source === 'project' || source === 'local' ? id : family);
  return [...groupBy(guards.toSorted(worstFirst), keyOf)].map(([key, copies]) => {
    const [worst] = copies;
    const everywhere = copies.length > 1 || worst.source === 'user' || worst.source === 'managed';
    return { key, worst, copies, project: everywhere ? null : worst.project };
  });
}

/** The rows with a copy that holds every word, each narrowed to those copies. */
export function filterRows(rows: Row[], search: string): Row[] {
  const words = search.toLowerCase().split(/\s+/);
  const fits = (guard: GuardRow) => {
    const text = [guard.name, guard.project, guard.event, guard.matcher, guard.headline].join(' ').toLowerCase();
    return words.every((word) => text.includes(word));
  };
  return rows
    .flatMap((row) => {
      const copies = row.copies.filter(fits);
      return copies[0] ? [{ ...row, worst: copies[0], copies }] : [];
    })
    .sort((a, b) => compareStates(a.worst.state, b.worst.state));
}

/** Groups in the order of their worst rows; among equals, the shared guards and then projects by folder. */
export function groupRows(rows: Row[]): Group[] {
  const stateOf = (group: Group) => (group.rows[0] as Row).worst.state;
  return [...groupBy(rows, (row) => row.project)]
    .map(([project, rows]) => ({ project, rows }))
    .sort((a, b) => compareStates(stateOf(a), stateOf(b)) || collator.compare(a.project ?? '', b.project ?? ''));
}

/** Splits copies into the largest set that stands alike, the better one in a tie, and those that differ from it. */
export function splitCopies(copies: GuardRow[]): { usual: GuardRow[]; differing: GuardRow[] } {
  const sets = groupsOf(copies, ({ state, failMode }) => `${state} ${failMode}`);
  const usual = sets.reduce((largest, set) => (set.length >= largest.length ? set : largest));
  return { usual, differing: sets.filter((set) => set !== usual).flat() };
}
