import { type Alerts, startAlerts } from '../alerts/part.ts';
import { type Drills, startDrills } from '../drill/part.ts';
import type { Monitor } from '../guards/monitor.ts';
import { type Incidents, startIncidents } from '../incidents/part.ts';
import { startTeam, type Team } from '../team/part.ts';
import { startTranscripts, type Transcripts } from '../transcripts/part.ts';

export interface Parts {
  incidents: Incidents;
  alerts: Alerts;
  transcripts: Transcripts;
  drills: Drills;
  team: Team;
}

/** In the order that they hear of a change: incidents are up to date before anything reads them. */
export function startParts(monitor: Monitor): Parts {
  return {
    incidents: startIncidents(monitor),
    alerts: startAlerts(monitor),
    transcripts: startTranscripts(monitor),
    drills: startDrills(monitor),
    team: startTeam(monitor),
  };
}
