import { type Incident, isSnoozed } from '../../shared/incident.ts';
import { DAY, MINUTE } from '../../shared/time.ts';
import { BLINK, FLAP_RECURRENCES, RELAPSE } from '../incidents/timing.ts';
import type { NewsType, OutboxEntry } from '../store/outbox.ts';

/** A flapping cause is spoken of again once it has stayed one way for this long. */
export const CALM = 5 * MINUTE;
const BETWEEN_UPDATES = 5 * MINUTE;
const BETWEEN_REMINDERS = DAY;

export interface Situation {
  incident: Incident;
  /** This channel's entries for it, oldest first. */
  entries: OutboxEntry[];
  /** A program gets each incident's start and end, and nothing else. */
  readByPeople: boolean;
  now: number;
  /** What a start finds is gathered until then, to go out as one summary. */
  gatheringUntil: number;
  causeLastSeenAt(): number;
}

export type Step =
  | { do: 'queue'; type: NewsType }
  | { do: 'release' | 'cancel'; entry: OutboxEntry }
  | { do: 'wait'; until: number }
  /** The channel has heard all that it ever will of this incident. */
  | { do: 'forget' }
  | { do: 'nothing' };

/** What to do next about one incident on one channel, from what it was told, how things stand, and the time. */
export function decide(situation: Situation): Step {
  const { incident, entries, now } = situation;
  const waiting = entries.find(({ state }) => state === 'waiting');
  if (waiting) {
    const stillTrue = waiting.type === 'resolved' ? !incident.open : deservesNews(situation);
    if (!stillTrue) return { do: 'cancel', entry: waiting };
    const until = dueAt(situation, waiting);
    const clockWentBack = now < waiting.at;
    return until <= now || clockWentBack ? { do: 'release', entry: waiting } : { do: 'wait', until };
  }
  if (incident.open) {
    const type = deservesNews(situation) && newsOfOpen(situation);
    return type ? { do: 'queue', type } : { do: 'nothing' };
  }
  const told = entries.some(({ state }) => state !== 'refused');
  if (told && !entries.some(({ type }) => type === 'resolved')) return { do: 'queue', type: 'resolved' };
  return entries.some(({ state }) => state === 'ready') ? { do: 'nothing' } : { do: 'forget' };
}

function deservesNews({ incident, readByPeople, now }: Situation): boolean {
  const muted = readByPeople && (incident.acknowledgedAt !== null || isSnoozed(incident, now));
  return incident.open && !incident.checking && !muted;
}

function newsOfOpen({ incident, entries, readByPeople, now }: Situation): NewsType | null {
  const last = entries.at(-1);
  if (!last || last.type === 'resolved') return 'opened';
  if (!readByPeople || last.state === 'ready') return null;
  if (incident.guardIds.length > last.guardCount && now - last.at >= BETWEEN_UPDATES) return 'grew';
  const snoozeEnded = incident.snoozedUntil !== null && incident.snoozedUntil > last.at;
  return snoozeEnded || now - last.at >= BETWEEN_REMINDERS ? 'reminder' : null;
}

function dueAt({ incident, readByPeople, gatheringUntil, causeLastSeenAt }: Situation, entry: OutboxEntry): number {
  const recurrence = readByPeople ? incident.recurrence : 0;
  if (entry.type === 'resolved') return recurrence >= FLAP_RECURRENCES ? causeLastSeenAt() + CALM : entry.at + RELAPSE;
  if (entry.type === 'opened' && recurrence > FLAP_RECURRENCES) return entry.at + CALM;
  const isChange = incident.workedBefore || incident.kind === 'folder-moved';
  return Math.max(entry.at + BLINK, readByPeople && !isChange ? gatheringUntil : 0);
}
