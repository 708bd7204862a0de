import type { AffectedGuard, Incident, IncidentDetail } from '../../shared/incident.ts';
import type { Monitor } from '../guards/monitor.ts';
import { changesOf, type Member, membersOf } from '../store/incident-members.ts';
import { incidentEvents } from '../store/incidents.ts';

/** All that the incident's page shows. */
export function detailOf(monitor: Monitor, incident: Incident): IncidentDetail {
  const { db } = monitor;
  const members = membersOf(db, incident.id);
  return {
    ...incident,
    guards: members.flatMap(({ guard, project, joinedAt, leftAt }): AffectedGuard[] => {
      if (!guard) return [];
      const state = monitor.find(guard.id)?.guard.state ?? null;
      return [{ id: guard.id, name: guard.name, project, state, from: joinedAt, to: leftAt }];
    }),
    findings: findingsOf(members.filter(({ leftAt }) => !incident.open || leftAt === null)),
    changes: changesOf(db, incident.id),
    events: incidentEvents(db, incident.id),
  };
}

function findingsOf(members: Member[]): IncidentDetail['findings'] {
  const byCause = new Map<string, IncidentDetail['findings'][number]>();
  for (const { finding, causeKey, project, guard } of members)
    if (finding && !byCause.has(causeKey))
      byCause.set(causeKey, { finding, projects: [project], guardId: guard?.id ?? null });
  return [...byCause.values()];
}
