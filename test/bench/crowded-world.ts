// The large world with much of everything else that a page lists: notices, incidents and a team.

import { openDatabase } from '../../server/store/database.ts';
import { saveIncident } from '../../server/store/incidents.ts';
import { chooseReviewFolder } from '../../server/team/sharing.ts';
import type { Incident } from '../../shared/incident.ts';
import { DAY, MINUTE } from '../../shared/time.ts';
import { hookFor } from '../support/guards.ts';
import type { World } from '../support/world.ts';
import { sessionIn } from '../transcripts/support.ts';
import { addPast, createLargeWorld, HISTORY, PROJECTS } from './large-world.ts';
import { writeFleet } from './team.bench.ts';

const CHANGES_EACH = 500;
const NOTICES_EACH = 25;
const INCIDENTS = 5000;

export async function createCrowdedWorld() {
  const world = createLargeWorld();
  await addPast(world, CHANGES_EACH, Date.now());
  for (const project of PROJECTS) addNotices(world, project);
  writeFleet(world.path('team'));
  const db = openDatabase(world.dataFolder);
  chooseReviewFolder(db, world.path('team'));
  db.transaction(() => {
    for (let index = 0; index < INCIDENTS; index++) saveIncident(db, endedIncident(world, index));
  });
  db.close();
  return world;
}

function addNotices(world: World, project: string) {
  let at = 0;
  const session = sessionIn(world, () => at, world.path(project));
  for (let index = NOTICES_EACH; index > 0; index--) {
    at = Date.now() - DAY - (index / NOTICES_EACH) * HISTORY;
    session.write(...session.unchecked(`make part-${index}`, { command: hookFor(`guard-${index % 5}.sh`).command }));
  }
}

function endedIncident(world: World, index: number): Incident {
  const openedAt = Date.now() - DAY - (index / INCIDENTS) * HISTORY;
  return {
    id: `incident-${index}`,
    kind: 'guard-broken',
    open: false,
    guardIds: [],
    projects: [world.path(PROJECTS[index % PROJECTS.length])],
    title: 'guard-0.sh is broken, so Bash calls go through unchecked.',
    cause: 'Its script is missing.',
    remedy: 'Put the script back.',
    openedAt,
    resolvedAt: openedAt + 5 * MINUTE,
    ending: 'recovered',
    acknowledgedAt: null,
    snoozedUntil: null,
    checking: false,
    workedBefore: true,
    recurrence: 0,
  };
}
