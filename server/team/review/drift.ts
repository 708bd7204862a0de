import type { Drift } from '../../../shared/team.ts';
import { rowTitle } from '../../../shared/team-wording.ts';
import { count } from '../../../shared/wording.ts';
import { supports } from '../../claude/versions.ts';
import { foldName } from '../policy.ts';
import { isHeard, type Member } from './machines.ts';
import { Remarks } from './remarks.ts';
import { countHolders, type MatchedGuard } from './rows.ts';

/** Where the machines that report differ from one another. */
export function findDrift(members: Member[], matches: MatchedGuard[], roster: string[] | undefined): Drift[] {
  const drift = new Remarks<Drift['kind']>();
  for (const { row, holders, lacking } of matches) {
    if (lacking.length === 0) continue;
    const message = `${rowTitle(row)} is missing, though it is on ${count(countHolders(holders), 'other machine')}.`;
    drift.add('missing-guard', message, ...lacking.map(({ machine }) => machine.id));
  }
  for (const { row, holders } of matches) {
    const [usual = [], ...others] = [...holders.values()].sort((a, b) => b.length - a.length);
    if (others.length === 0) continue;
    if (usual.length === others[0]?.length) {
      const message = `${rowTitle(row)} has ${others.length + 1} different scripts.`;
      drift.add('different-script', message, ...usual, ...others.flat());
    } else {
      const message = `${rowTitle(row)} has a different script from the one on ${count(usual.length, 'other machine')}.`;
      drift.add('different-script', message, ...others.flat());
    }
  }
  const rostered = roster && new Set(roster.map(foldName));
  for (const { machine } of members) {
    for (const version of isHeard(machine) ? machine.claudeVersions : []) {
      if (supports(version, 'onFailure')) continue;
      const message = `Claude Code ${version} is too old for onFailure, so a guard that breaks lets calls through.`;
      drift.add('old-version', message, machine.id);
    }
    if (rostered?.has(foldName(machine.name)) === false) drift.add('not-on-roster', 'Not on the roster.', machine.id);
  }
  return drift.list();
}
