import type { GuardDetail } from '../../shared/guard.ts';
import { isBroken } from '../../shared/states.ts';
import { assessProject } from '../guards/assess-project.ts';
import type { FolderMove, ProjectView } from '../guards/monitor.ts';
import type { Inventory } from '../guards/types.ts';
import { explainMove, vanishedGuard } from '../guards/vanished.ts';
import { isWithin } from '../probe/paths.ts';
import { acceptedCauses } from '../store/acceptances.ts';
import type { Db } from '../store/database.ts';
import type { StoredMove } from '../store/landmarks.ts';
import type { LastSeen } from '../store/projects.ts';
import type { Losses } from './losses.ts';

/** One look at a project's files. It is assessed again whenever a probe adds evidence. */
export interface Reading {
  folder: string;
  inventory: Inventory;
  losses: Losses;
}

export interface Sighting {
  view: ProjectView;
  lastSeen: LastSeen;
  /** Guards whose files are out of reach, so that their history has a gap. */
  unobserved: Set<string>;
}

/** The project's assessment, with what it has lost to moved and unreadable folders. */
export function sight(db: Db, { folder, inventory, losses }: Reading): Sighting {
  const assessment = assessProject(db, inventory);
  const moves = new Map<string, FolderMove>();
  const unobserved = new Set(losses.blocked.keys());
  const remembered = assessment.guards.map(withoutEvidence);
  const blame = ({ from, to, probable, at }: StoredMove, guard: GuardDetail): FolderMove => {
    const guardIds = [...(moves.get(from)?.guardIds ?? []), guard.id];
    return { from, to, probable, at, guardIds };
  };

  const guards = assessment.guards.map((guard) => {
    const blockage = losses.blocked.get(guard.id);
    if (blockage?.oursAlone) return unseen(guard, cannotRead(blockage.folder));
    const loss = losses.moved.get(guard.id);
    if (!loss || !(isBroken(guard.state) || (guard.probing && loss.script))) return guard;
    const move = blame(loss.move, guard);
    moves.set(move.from, move);
    return explainMove(guard, move);
  });

  for (const { guard, cause } of losses.vanished) {
    if ('folder' in cause) {
      unobserved.add(guard.id);
      guards.push(unseen(guard, cannotRead(cause.folder)));
    } else {
      const move = blame(cause, guard);
      const vanished = vanishedGuard(guard, move);
      if (isAccepted(db, vanished)) continue;
      moves.set(move.from, move);
      guards.push(vanished);
    }
    remembered.push(guard);
  }

  const findings = assessment.findings.filter(
    ({ place }) => !losses.hidden.some((hidden) => place && isWithin(place.file, hidden)),
  );
  return {
    view: { folder, inventory, assessment: { ...assessment, guards, findings }, moves: [...moves.values()] },
    lastSeen: { guards: remembered, files: losses.files },
    unobserved,
  };
}

export function unseenProject(view: ProjectView): ProjectView {
  const reason = 'guardwatch cannot assess this project at the moment. Its warning says why.';
  const guards = view.assessment.guards.map((guard) => (isBroken(guard.state) ? guard : unseen(guard, reason)));
  return { ...view, assessment: { ...view.assessment, guards } };
}

/** A guard of which nothing can be said for now. */
function unseen(guard: GuardDetail, reason: string): GuardDetail {
  return { ...guard, state: 'unproven', reason, findings: [], probing: false };
}

function cannotRead(folder: string): string {
  return `guardwatch cannot read ${folder}, so it cannot tell whether this guard works. Check that folder's permissions.`;
}

function isAccepted(db: Db, guard: GuardDetail): boolean {
  const accepted = acceptedCauses(db, guard.project, guard.id);
  return guard.findings.some((finding) => accepted.has(finding.causeId));
}

function withoutEvidence(guard: GuardDetail): GuardDetail {
  return { ...guard, findings: [], trials: [], faults: [], probe: null, lastProbeAt: null, probing: false, reason: '' };
}
