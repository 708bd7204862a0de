import { join } from 'node:path';
import { describeMachine } from '../claude/machine.ts';
import type { Machine } from '../claude/types.ts';
import { NEWEST_MEASURED } from '../claude/versions.ts';
import type { Monitor } from '../guards/monitor.ts';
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
      addSampleHistory(monitor);
    },
  };
}
