import { basename } from 'node:path';
import type { Marker } from '../../shared/status.ts';
import type { ProjectView } from '../guards/monitor.ts';
import type { Db } from '../store/database.ts';
import { addMarker, recordStanding } from '../store/history.ts';
import { type LastSeen, readLastSeen, saveLastSeen } from '../store/projects.ts';
import type { Sighting } from './view.ts';

/** Writes an assessment down as spans and markers. A guard that waits for a probe is recorded as not proven. */
export function record(
  db: Db,
  { view, lastSeen, unobserved }: Sighting,
  previous: ProjectView | null,
  now: number,
): void {
  const { guards } = view.assessment;
  const ids = new Set(guards.map((guard) => guard.id));
  for (const { id } of previous?.assessment.guards ?? []) if (!ids.has(id)) recordStanding(db, id, null, now);
  for (const guard of guards) recordStanding(db, guard.id, unobserved.has(guard.id) ? null : guard, now);
  markEdits(db, readLastSeen(db, view.folder), lastSeen, now);
  markMoves(db, view);
  saveLastSeen(db, view.folder, lastSeen);
}

function markEdits(db: Db, before: LastSeen, after: LastSeen, at: number): void {
  const entries = new Map(before.guards.map(({ id, entry }) => [id, entry]));
  const wasEdited = (path: string): boolean => {
    const [old, current] = [before.files[path]?.hash, after.files[path]?.hash];
    return old !== undefined && current !== undefined && old !== current;
  };
  for (const { id, entry, place, files } of after.guards) {
    if ((entries.get(id) ?? entry) !== entry) {
      addMarker(db, id, {
        at,
        kind: 'settings-edit',
        label: `Its entry in ${basename(place.file)} was edited`,
      });
    }
    const script = files.find(wasEdited);
    if (script) addMarker(db, id, { at, kind: 'script-edit', label: `${basename(script)} was edited` });
  }
}

/** A move keeps its time, so writing its marker again only brings the place up to date. */
function markMoves(db: Db, { moves }: ProjectView): void {
  for (const { from, to, at, guardIds } of moves) {
    const marker: Marker = { at, kind: 'folder-moved', label: to ? `${from} moved to ${to}` : `${from} disappeared` };
    for (const id of guardIds) addMarker(db, id, marker);
  }
}
