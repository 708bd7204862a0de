import type { Incident, IncidentEvent } from '../../shared/incident.ts';
import type { Db } from './database.ts';

function select(db: Db, condition: string, ...values: unknown[]): Incident[] {
  return db
    .sql<{ body: string }>(`SELECT body FROM incidents WHERE ${condition}`)
    .all(...values)
    .map((row) => JSON.parse(row.body));
}

/** The open incidents, then those that ended after `since`; newest first. */
export function recentIncidents(db: Db, since: number): Incident[] {
  return [...openIncidents(db), ...select(db, 'resolved_at > ? ORDER BY opened_at DESC', since)];
}

export function openIncidents(db: Db): Incident[] {
  return select(db, 'resolved_at IS NULL ORDER BY opened_at DESC');
}

export function endedIncidents(db: Db, limit: number): Incident[] {
  return select(db, 'resolved_at IS NOT NULL ORDER BY resolved_at DESC LIMIT ?', limit);
}

export function getIncident(db: Db, id: string): Incident | undefined {
  return select(db, 'id = ?', id)[0];
}

/** The incidents with this cause that ended after `since`, latest first. */
export function endedWithCause(db: Db, causeKey: string, since: number): Incident[] {
  return select(db, 'cause_key = ? AND resolved_at > ? ORDER BY resolved_at DESC', causeKey, since);
}

/** The same, without blinks. Those that flapping kept quiet count as announced. */
export function announcedWithCause(db: Db, causeKey: string, since: number, quietAbove: number): Incident[] {
  const announced = "(announced OR body ->> 'recurrence' > ?)";
  return select(
    db,
    `cause_key = ? AND resolved_at > ? AND ${announced} ORDER BY resolved_at DESC`,
    causeKey,
    since,
    quietAbove,
  );
}

export function markAnnounced(db: Db, id: string): void {
  db.sql('UPDATE incidents SET announced = 1 WHERE id = ?').run(id);
}

/** When this incident's cause last went away; `now` if it is back. */
export function causeLastSeenAt(db: Db, id: string, now: number): number {
  const row = db
    .sql<{ at: number | null }>(
      `SELECT max(coalesce(resolved_at, ?)) AS at FROM incidents
       WHERE cause_key = (SELECT cause_key FROM incidents WHERE id = ?)`,
    )
    .get(now, id);
  return row?.at ?? now;
}

/** Adds or updates an incident. It keeps the cause key that it was added with. */
export function saveIncident(db: Db, incident: Incident, causeKey = incident.id): void {
  db.sql(
    `INSERT INTO incidents (id, cause_key, opened_at, resolved_at, body) VALUES (?, ?, ?, ?, ?)
     ON CONFLICT DO UPDATE SET resolved_at = excluded.resolved_at, body = excluded.body`,
  ).run(incident.id, causeKey, incident.openedAt, incident.resolvedAt, JSON.stringify(incident));
}

export function deleteIncident(db: Db, id: string): void {
  db.sql('DELETE FROM incidents WHERE id = ?').run(id);
}

export function deleteIncidentsEndedBefore(db: Db, time: number): void {
  db.sql('DELETE FROM incidents WHERE resolved_at < ?').run(time);
}

export function addIncidentEvent(db: Db, id: string, { at, text }: IncidentEvent): void {
  db.sql('INSERT INTO incident_events (incident_id, at, text) VALUES (?, ?, ?)').run(id, at, text);
}

/** The latest hundred, oldest first. */
export function incidentEvents(db: Db, id: string): IncidentEvent[] {
  return db
    .sql<IncidentEvent>('SELECT at, text FROM incident_events WHERE incident_id = ? ORDER BY rowid DESC LIMIT 100')
    .all(id)
    .reverse();
}
