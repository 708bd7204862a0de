import type { ProjectView } from '../guards/monitor.ts';
import { moveProjectGuards } from '../store/guards.ts';
import type { Board } from './board.ts';
import type { Discovery } from './discovery.ts';
import type { Ledger } from './ledger.ts';
import type { Lookout } from './lookout.ts';
import type { Whereabouts } from './losses.ts';
import type { Probes } from './probes.ts';
import type { Roster } from './roster.ts';
import { sight, unseenProject } from './view.ts';

export interface Crew {
  board: Board;
  roster: Roster;
  discovery: Discovery;
  lookout: Lookout;
  probes: Probes;
  ledger: Ledger;
}

/** The whole loop for one project: read its files, assess, show and store the result, and probe what has changed. */
export function readProject(crew: Crew, folder: string): undefined {
  const { board, roster, discovery, lookout, probes } = crew;
  const project = roster.get(folder);
  if (!project) return;
  const place = project.ignored ? 'ignored' : lookout.whereabouts(folder);
  if (place !== 'here') return leave(crew, folder, place);
  discovery.noteTrust(folder);
  const { inventory } = lookout.read(folder);
  roster.noteHooks(inventory);
  if (roster.hasLapsed(inventory.setup)) return leave(crew, folder, 'lapsed');
  const previous = board.project(folder);
  const view = assessAgain(crew, folder);
  if (view) probes.catchUp(view, previous);
}

/** From the last reading and the latest evidence. Storing the result is what opens incidents and queues alerts. */
export function assessAgain({ board, lookout, ledger }: Crew, folder: string): ProjectView | undefined {
  const reading = lookout.readings.get(folder);
  if (!reading) return undefined;
  const sighting = sight(board.db, reading);
  board.show(folder, sighting.view);
  ledger.enter(sighting);
  return sighting.view;
}

/** A project that cannot be assessed shows as not proven, and has a gap. */
export function loseSightOf({ board, ledger }: Crew, folder: string): void {
  const view = board.project(folder);
  if (view) board.show(folder, unseenProject(view));
  ledger.pause(folder);
}

function leave(crew: Crew, folder: string, why: 'ignored' | 'lapsed' | Whereabouts): undefined {
  const { board, roster, lookout, ledger } = crew;
  lookout.forget(folder);
  board.show(folder, null);
  if (why === 'gone') roster.remove(folder);
  if (typeof why === 'object') roster.move(folder, why.to);
  ledger.drop(folder);
  if (typeof why !== 'object') return;
  if (!board.project(why.to)) moveProjectGuards(board.db, folder, why.to);
  readProject(crew, why.to);
}
