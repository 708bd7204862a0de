import { CELL_STATUSES, type GridRow, type TeamGuard } from '../../../shared/team.ts';
import { isHeard, type Member, scriptsOf } from './machines.ts';

/** A guard matched across machines. Those that have gone quiet count for nothing but the row. */
export interface MatchedGuard {
  row: GridRow;
  /** The ids of the machines that have it, by its script. */
  holders: Map<string, string[]>;
  lacking: Member[];
  /** Its worst cell, as a place in `CELL_STATUSES`. */
  rank: number;
}

/** `peers` are the machines that could have it, and `forAll` says that they are meant to. */
type Tally = Omit<MatchedGuard, 'lacking'> & { peers: Member[]; forAll: boolean };

export function matchGuards(members: Member[]): MatchedGuard[] {
  const everyone = members.filter(({ machine }) => isHeard(machine));
  const titles = projectTitles(members);
  const tallies = new Map<string, Tally>();
  const withProject = new Map([...titles.keys()].map((key) => [key, [] as Member[]]));
  for (const member of everyone)
    for (const key of new Set(member.report.projects.map((project) => project.key))) withProject.get(key)?.push(member);

  function addRow(key: string, { name, event }: TeamGuard): Tally {
    const projectKey = key.slice(0, -`/${event}/${name}`.length);
    const row = { key, name, event, project: titles.get(projectKey) ?? null };
    const peers = withProject.get(projectKey) ?? everyone;
    const tally = { row, holders: new Map(), rank: CELL_STATUSES.length, peers, forAll: false };
    tallies.set(key, tally);
    return tally;
  }

  for (const { machine, cells } of members) {
    for (const [key, cell] of cells) {
      const tally = tallies.get(key) ?? addRow(key, cell.guards[0] as TeamGuard);
      if (!isHeard(machine)) continue;
      const scripts = scriptsOf(cell);
      if (!tally.holders.get(scripts)?.push(machine.id)) tally.holders.set(scripts, [machine.id]);
      tally.rank = Math.min(tally.rank, CELL_STATUSES.indexOf(cell.status));
      tally.forAll ||= cell.guards.some(({ source }) => source === 'project' || source === 'managed');
    }
  }
  return [...tallies.values()].map(withLacking);
}

function withLacking({ row, holders, rank, peers, forAll }: Tally): MatchedGuard {
  const having = countHolders(holders);
  // One person's own guard is not something that the others lack, unless half of them have it too.
  const isLacked = having < peers.length && (forAll || having * 2 >= peers.length);
  if (!isLacked) return { row, holders, rank, lacking: [] };
  const lacking = peers.filter(({ cells }) => !cells.has(row.key));
  return { row, holders, lacking, rank: Math.min(rank, CELL_STATUSES.indexOf('missing')) };
}

export function countHolders(holders: MatchedGuard['holders']): number {
  return [...holders.values()].reduce((sum, ids) => sum + ids.length, 0);
}

/** Each project's name, with the start of its key where two repositories have the same name. */
function projectTitles(members: Member[]): Map<string, string> {
  const names = new Map(members.flatMap(({ report }) => report.projects.map(({ key, name }) => [key, name] as const)));
  return distinguish(names);
}

/** Names by id, with the start of the id added to those that are not unique. */
export function distinguish(names: Map<string, string>): Map<string, string> {
  const uses = new Map<string, number>();
  for (const name of names.values()) uses.set(name, (uses.get(name) ?? 0) + 1);
  return new Map([...names].map(([id, name]) => [id, uses.get(name) === 1 ? name : `${name} (${id.slice(0, 4)})`]));
}
