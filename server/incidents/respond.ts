import { isError } from '../../shared/guard.ts';
import { endsWhenAcknowledged, type Incident } from '../../shared/incident.ts';
import { duration } from '../../shared/wording.ts';
import { acceptFinding } from '../guards/acceptance.ts';
import type { Monitor } from '../guards/monitor.ts';
import { type Member, membersOf } from '../store/incident-members.ts';
import { addIncidentEvent, saveIncident } from '../store/incidents.ts';
import { forgetGuard } from '../store/known-guards.ts';
import { endMembers } from './lifecycle.ts';

// What a person can do about an open incident. None of it touches a guard's history.

/** Ends reminders. For a removal or a weakening it also ends the incident: how things stand is the new normal. */
export function acknowledge(monitor: Monitor, incident: Incident): void {
  const changes = membersIn(monitor, incident).filter(({ kind }) => endsWhenAcknowledged(kind));
  const acknowledged = { ...incident, acknowledgedAt: incident.acknowledgedAt ?? Date.now() };
  amend(monitor, acknowledged, 'It was acknowledged.', () => letGo(monitor, changes));
  reassess(monitor, changes);
}

/** Keeps it from people until a time; null ends that now. */
export function snooze(monitor: Monitor, incident: Incident, until: number | null, reason = ''): void {
  const text =
    until === null ? 'The snooze was ended.' : `It was snoozed for ${duration(until - Date.now())}. ${reason}`;
  amend(monitor, { ...incident, snoozedUntil: until }, text.trim());
}

/** Ends any incident, by accepting every error behind it. */
export function accept(monitor: Monitor, incident: Incident, reason: string): void {
  const { db } = monitor;
  const members = membersIn(monitor, incident);
  amend(monitor, incident, `It was accepted: ${reason}`, () => {
    for (const { project, guard, finding, kind } of members) {
      const present = guard && monitor.find(guard.id)?.guard;
      const isChange = endsWhenAcknowledged(kind);
      const errors = isChange ? [] : (present?.findings.filter(isError) ?? (finding ? [finding] : []));
      for (const { causeId } of errors) acceptFinding(db, { project, guardId: guard?.id ?? null, causeId, reason });
    }
    letGo(monitor, members);
  });
  reassess(monitor, members);
}

function membersIn({ db }: Monitor, { id }: Incident): Member[] {
  return membersOf(db, id).filter(({ leftAt }) => leftAt === null);
}

/** From now on, these guards are measured against how they stand today. */
function letGo({ db, machine }: Monitor, members: Member[]): void {
  for (const { guard } of members) if (guard) forgetGuard(db, guard.id);
  endMembers(db, members, 'accepted', { now: Date.now(), home: machine.home });
}

function amend({ db, events }: Monitor, incident: Incident, text: string, alsoDo?: () => void): void {
  db.transaction(() => {
    saveIncident(db, incident);
    addIncidentEvent(db, incident.id, { at: Date.now(), text });
    alsoDo?.();
    events.emit('changed', 'incidents');
  });
  events.emit('changed', 'status');
}

function reassess(monitor: Monitor, members: Member[]): void {
  for (const project of new Set(members.map((member) => member.project))) monitor.refresh(project);
}
