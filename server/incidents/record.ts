import type { Change } from '../../shared/incident.ts';
import type { ProjectView } from '../guards/monitor.ts';
import { listAcceptances } from '../store/acceptances.ts';
import type { Db } from '../store/database.ts';
import { currentMembers, type Member, type Trouble } from '../store/incident-members.ts';
import { forgetGuard, getSnapshot, knownGuards, type Snapshot, saveKnownGuard } from '../store/known-guards.ts';
import { compareSnapshots, takeSnapshot } from './changes.ts';
import { diagnose } from './diagnose.ts';
import { group } from './group.ts';
import { endMembers, type Moment, updateIncident } from './lifecycle.ts';

/** Opens, changes and ends incidents to match a project's assessment. Returns whether any changed. */
export function recordAssessment(db: Db, view: ProjectView, now: number): boolean {
  const { home } = view.inventory.setup.launch.machine;
  const members = currentMembers(db, view.folder);
  const known = knownGuards(db, view.folder);
  const acceptances = listAcceptances(db, view.folder);
  const isAccepted = ({ guard, finding }: Member): boolean =>
    acceptances.some(({ guardId, causeId }) => causeId === finding?.causeId && [null, guard?.id].includes(guardId));
  const slotsOf = (some: Member[]): Set<string> => new Set(some.map(({ slot }) => slot));
  const diagnosis = diagnose(
    { guards: known, slots: slotsOf(members), accepted: slotsOf(members.filter(isAccepted)) },
    view,
  );

  const touched = group({ db, now, home, members, changesFor: (trouble) => changesFor(db, view, trouble) }, diagnosis);
  for (const id of touched) updateIncident(db, id, { now, home });

  const unseen = new Map(known.map((guard) => [guard.id, guard]));
  for (const guard of diagnosis.guards) {
    const before = unseen.get(guard.id);
    unseen.delete(guard.id);
    if (JSON.stringify(guard) === JSON.stringify(before)) continue;
    const edited = guard.proven?.revision !== before?.proven?.revision;
    saveKnownGuard(db, guard, edited ? snapshotOf(view, guard.id) : undefined);
  }
  for (const id of unseen.keys()) forgetGuard(db, id);
  return touched.size > 0;
}

/** Takes a project that is no longer watched out of its incidents. Returns whether any changed. */
export function recordDropped(db: Db, project: string, moment: Moment): boolean {
  const members = currentMembers(db, project);
  endMembers(db, members, 'unwatched', moment);
  for (const { id } of knownGuards(db, project)) forgetGuard(db, id);
  return members.length > 0;
}

function changesFor(db: Db, view: ProjectView, { guard, kind }: Trouble): Change[] {
  const before = guard && getSnapshot(db, guard.id);
  if (!guard || !before || kind === 'folder-moved') return [];
  const now = snapshotOf(view, guard.id) ?? null;
  return now || kind === 'guard-removed' ? compareSnapshots(guard.file, before, now) : [];
}

function snapshotOf({ assessment, inventory }: ProjectView, id: string): Snapshot | undefined {
  const guard = assessment.guards.find((each) => each.id === id);
  const subject = inventory.subjects.find((each) => each.id === id);
  return guard && subject && takeSnapshot(guard, subject);
}
