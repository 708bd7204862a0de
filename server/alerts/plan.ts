import { randomUUID } from 'node:crypto';
import { groupBy } from '../../shared/group-by.ts';
import type { Incident } from '../../shared/incident.ts';
import type { Channel } from '../store/channels.ts';
import type { Db } from '../store/database.ts';
import { causeLastSeenAt, getIncident, markAnnounced, openIncidents } from '../store/incidents.ts';
import { deleteEntry, insertEntry, type OutboxEntry, outboxOf, updateEntry } from '../store/outbox.ts';
import { decide, type Situation } from './decide.ts';
import { isReadByPeople } from './send.ts';

export interface Planning extends Pick<Situation, 'now' | 'gatheringUntil'> {
  db: Db;
  /** Whether an opening that has waited its time may go. If not, it is planned again at once. */
  mayAnnounce(incident: Incident, entryId: string): boolean;
}

/** Brings the channels' outboxes into line with the incidents. Returns when something next falls due. */
export function plan(planning: Planning, channels: Channel[]): number {
  const { db } = planning;
  const open = new Map(openIncidents(db).map((incident) => [incident.id, incident]));
  let next = Number.POSITIVE_INFINITY;
  for (const channel of channels) {
    const byIncident = groupBy(outboxOf(db, channel.id), ({ incidentId }) => incidentId);
    for (const id of new Set([...open.keys(), ...byIncident.keys()])) {
      const incident = open.get(id) ?? getIncident(db, id);
      if (incident) next = Math.min(next, advance(planning, channel, incident, byIncident.get(id) ?? []));
    }
  }
  return next;
}

function advance(planning: Planning, channel: Channel, incident: Incident, entries: OutboxEntry[]): number {
  const { db, now, gatheringUntil } = planning;
  const step = decide({
    incident,
    entries,
    now,
    gatheringUntil,
    readByPeople: isReadByPeople(channel),
    causeLastSeenAt: () => causeLastSeenAt(db, incident.id, now),
  });
  switch (step.do) {
    case 'wait':
      return step.until;
    case 'queue': {
      const entry: OutboxEntry = {
        id: `msg_${randomUUID()}`,
        channelId: channel.id,
        incidentId: incident.id,
        type: step.type,
        state: 'waiting',
        at: now,
        guardCount: incident.guardIds.length,
      };
      insertEntry(db, entry);
      return advance(planning, channel, incident, [...entries, entry]);
    }
    case 'cancel':
      deleteEntry(db, step.entry.id);
      return advance(
        planning,
        channel,
        incident,
        entries.filter((entry) => entry !== step.entry),
      );
    case 'release':
      if (step.entry.type === 'opened' && !planning.mayAnnounce(incident, step.entry.id)) return now;
      updateEntry(db, { ...step.entry, state: 'ready' });
      markAnnounced(db, incident.id);
      break;
    case 'forget':
      for (const { id } of entries) deleteEntry(db, id);
  }
  return Number.POSITIVE_INFINITY;
}
