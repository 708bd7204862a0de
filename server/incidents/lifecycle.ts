import { describeEnding, ENDINGS, type Ending, type Incident } from '../../shared/incident.ts';
import { DAY } from '../../shared/time.ts';
import type { Db } from '../store/database.ts';
import { type Member, membersOf, saveMember, type Trouble } from '../store/incident-members.ts';
import {
  addIncidentEvent,
  announcedWithCause,
  deleteIncident,
  deleteIncidentsEndedBefore,
  getIncident,
  saveIncident,
} from '../store/incidents.ts';
import { type Description, describeTroubles } from './describe.ts';
import { BLINK, FLAP_RECURRENCES, FLAP_WINDOW } from './timing.ts';

/** Long enough for a 90-day review to show the period before it too. */
const KEPT_FOR = 180 * DAY;

export interface Moment {
  now: number;
  /** For writing paths as `~/...`. */
  home: string;
}

export function newIncident(id: string, description: Description, now: number): Incident {
  return {
    id,
    open: true,
    ...description,
    openedAt: now,
    resolvedAt: null,
    ending: null,
    acknowledgedAt: null,
    snoozedUntil: null,
    checking: false,
    recurrence: 0,
  };
}

export function openIncident(db: Db, id: string, trouble: Trouble, { now, home }: Moment): void {
  deleteIncidentsEndedBefore(db, now - KEPT_FOR);
  const incident = newIncident(id, describeTroubles([trouble], home), now);
  saveIncident(db, { ...incident, recurrence: recurrenceOf(db, trouble.causeKey, now) }, trouble.causeKey);
}

/** Brings an incident into line with its members: words it again, and ends it when none is left. */
export function updateIncident(db: Db, id: string, { now, home }: Moment): void {
  const before = getIncident(db, id);
  const members = membersOf(db, id);
  if (members.length === 0) deleteIncident(db, id);
  if (!before || members.length === 0) return;
  const current = members.filter((member) => member.leftAt === null);
  const open = current.length > 0;
  const { from: _from, to: _to, ...rest } = before;
  const incident: Incident = {
    ...rest,
    ...describeTroubles(open ? current : members, home),
    open,
    resolvedAt: open ? null : Math.max(now, before.openedAt),
    ending: open ? null : (ENDINGS.find((ending) => members.some((member) => member.ending === ending)) ?? null),
    checking: open && current.every((member) => member.checking),
  };
  saveIncident(db, incident);
  const text = describeStep(before, incident, now);
  if (text) addIncidentEvent(db, id, { at: now, text });
}

export function endMembers(db: Db, members: Member[], ending: Ending, moment: Moment): void {
  for (const member of members) saveMember(db, { ...member, leftAt: moment.now, ending, checking: false });
  for (const id of new Set(members.map(({ incidentId }) => incidentId))) updateIncident(db, id, moment);
}

function describeStep(before: Incident, after: Incident, now: number): string | null {
  if (!after.open) return describeEnding(after);
  if (!before.open) return 'It came back at once.';
  const settling = now - before.openedAt < BLINK;
  return !settling && after.kind !== before.kind ? `It had another cause until now. ${before.cause}` : null;
}

/** Once a cause is flapping, it stays so until it has kept away for a whole window. */
function recurrenceOf(db: Db, causeKey: string, now: number): number {
  const earlier = announcedWithCause(db, causeKey, now - FLAP_WINDOW, FLAP_RECURRENCES).filter(
    ({ ending }) => ending !== 'accepted',
  );
  const last = earlier[0]?.recurrence ?? 0;
  return last >= FLAP_RECURRENCES ? last + 1 : Math.min(earlier.length, FLAP_RECURRENCES);
}
