import type { Db } from './database.ts';

export type NewsType = 'opened' | 'grew' | 'reminder' | 'resolved';

/** One piece of news about one incident, for one channel. */
export interface OutboxEntry {
  /** A webhook's `webhook-id`, the same on every attempt. */
  id: string;
  channelId: string;
  incidentId: string;
  type: NewsType;
  /** `waiting` may yet prove to be a blink. `ready` is tried until it is `sent`, or `refused` for good. */
  state: 'waiting' | 'ready' | 'sent' | 'refused';
  /** When it was queued or, once it is sent or refused, when that happened. */
  at: number;
  /** How many guards the incident held at that time. */
  guardCount: number;
}

/** Oldest first. */
export function outboxOf(db: Db, channelId: string): OutboxEntry[] {
  return db
    .sql<OutboxEntry>(
      `SELECT id, channel_id AS channelId, incident_id AS incidentId, type, state, at, guard_count AS guardCount
       FROM outbox WHERE channel_id = ? ORDER BY rowid`,
    )
    .all(channelId);
}

export function insertEntry(db: Db, entry: OutboxEntry): void {
  db.sql(
    `INSERT INTO outbox (id, channel_id, incident_id, type, state, at, guard_count)
     VALUES (@id, @channelId, @incidentId, @type, @state, @at, @guardCount)`,
  ).run(entry);
}

export function updateEntry(db: Db, { id, state, at, guardCount }: OutboxEntry): void {
  db.sql('UPDATE outbox SET state = ?, at = ?, guard_count = ? WHERE id = ?').run(state, at, guardCount, id);
}

export function deleteEntry(db: Db, id: string): void {
  db.sql('DELETE FROM outbox WHERE id = ?').run(id);
}
