import { join } from 'node:path';
import { describeMachine } from '../claude/machine.ts';
import type { Machine } from '../claude/types.ts';
import { NEWEST_MEASURED } from '../claude/versions.ts';
import type { Monitor, ProjectView } from '../guards/monitor.ts';
import { saveAllowance } from '../store/allowances.ts';
import type { Db } from '../store/database.ts';
import { writeSampleTeam } from '../team/sample.ts';
import { chooseReviewFolder } from '../team/sharing.ts';
import { addSampleHistory } from './history.ts';
import { writeHome } from './home.ts';
import { writeSampleTranscripts } from './transcripts.ts';

interface Demo {
  machine: Machine;
  dataFolder: string;
  onStart(monitor: Monitor): void;
}

/** Builds a whole sample machine under `root`. It takes nothing from the user's home or environment. */
export async function createDemo(root: string): Promise<Demo> {
  const now = Date.now();
  const home = join(root, 'home');
  const team = join(home, 'team-reports');
  const machine = describeMachine({ HOME: home, PATH: '/usr/bin:/bin' }, join(root, 'managed'), NEWEST_MEASURED);
  writeHome(home);
  writeSampleTranscripts(machine, now);
  await writeSampleTeam(team, now);
  return {
    machine,
    dataFolder: join(root, 'data'),
    onStart(monitor) {
      chooseReviewFolder(monitor.db, team);
      for (const project of monitor.projects()) prepare(monitor.db, project);
      monitor.events.on('assessed', (project, previous) => previous || prepare(monitor.db, project));
    },
  };
}

/** What needs the ids that the daemon gives to a project's guards. */
function prepare(db: Db, project: ProjectView): void {
  addSampleHistory(db, project);
  // The sample guards write nothing, so they may be probed even where there is no sandbox.
  for (const { id, contentHash } of project.inventory.subjects) saveAllowance(db, id, contentHash, { onTimer: true });
}
