import type { Monitor, Part, ProjectView } from '../guards/monitor.ts';
import { projectsWithKnownGuards } from '../store/known-guards.ts';
import { recordAssessment, recordDropped } from './record.ts';

export type Incidents = Part;

/** Keeps incidents in step with the monitor. `changed` is emitted inside the transaction, so alerts are queued in it. */
export function startIncidents(monitor: Monitor): Incidents {
  const { db, events, machine } = monitor;
  function record(work: () => boolean): void {
    db.transaction(() => work() && events.emit('changed', 'incidents'));
  }
  const onAssessed = (view: ProjectView): void => record(() => recordAssessment(db, view, Date.now()));
  const onDropped = (folder: string): void =>
    record(() => recordDropped(db, folder, { now: Date.now(), home: machine.home }));

  /** A project may have gone while the daemon was off. */
  function onSettled(): void {
    const watched = new Set(monitor.projects().map(({ folder }) => folder));
    for (const folder of projectsWithKnownGuards(db)) if (!watched.has(folder)) onDropped(folder);
  }

  events.on('assessed', onAssessed).on('dropped', onDropped).on('settled', onSettled);
  return { stop: () => void events.off('assessed', onAssessed).off('dropped', onDropped).off('settled', onSettled) };
}
