import type { GridRow } from '../../../shared/team.ts';
import { isHeard, type Member, rowKey } from './machines.ts';

/** A guard matched across machines, with who has it. Machines that have gone quiet are in neither list. */
export interface MatchedGuard {
  row: GridRow;
  holders: Set<Member>;
  lacking: Member[];
}

export function matchGuards(members: Member[]): MatchedGuard[] {
  const heard = members.filter(({ machine }) => isHeard(machine));
  const titles = projectTitles(members);
  const withProject = new Map<string, Set<Member>>();
  const found = new Map<string, { row: GridRow; peers: Set<Member>; holders: Set<Member>; forAll: boolean }>();
  const everyone = new Set(heard);
  for (const member of members) {
    for (const project of member.report.projects) {
      const peers = withProject.get(project.key) ?? new Set();
      withProject.set(project.key, everyone.has(member) ? peers.add(member) : peers);
      for (const guard of project.guards) {
        const { name, event, machineWide } = guard;
        const key = rowKey(project, guard);
        const match = found.get(key) ?? {
          row: { key, name, event, project: machineWide ? null : (titles.get(project.key) ?? project.name) },
          peers: machineWide ? everyone : peers,
          holders: new Set(),
          forAll: false,
        };
        found.set(key, match);
        if (!everyone.has(member)) continue;
        match.holders.add(member);
        match.forAll ||= guard.source === 'project' || guard.source === 'managed';
      }
    }
  }
  return [...found.values()].map(({ row, peers, holders, forAll }) => {
    // One person's own guard is not something that the others lack, unless half of them have it too.
    const expected = forAll || holders.size * 2 >= peers.size;
    return { row, holders, lacking: expected ? [...peers].filter((member) => !holders.has(member)) : [] };
  });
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
