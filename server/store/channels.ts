import type { ChannelKind } from '../../shared/alerts.ts';
import type { Db } from './database.ts';

export interface Channel {
  id: string;
  kind: ChannelKind;
  /** A secret. Empty for the desktop. */
  url: string;
  secret: string | null;
  /** `gone`: the service said that the address no longer exists. */
  state: 'on' | 'off' | 'gone';
  /** Failed attempts in a row. */
  failures: number;
  problem: string | null;
  lastSentAt: number | null;
}

export function listChannels(db: Db): Channel[] {
  return db
    .sql<Channel>(
      'SELECT id, kind, url, secret, state, failures, problem, last_sent_at AS lastSentAt FROM channels ORDER BY rowid',
    )
    .all();
}

export function insertChannel(db: Db, { id, kind, url, secret }: Channel): void {
  db.sql('INSERT INTO channels (id, kind, url, secret) VALUES (?, ?, ?, ?)').run(id, kind, url, secret);
}

export function deleteChannel(db: Db, id: string): void {
  db.sql('DELETE FROM channels WHERE id = ?').run(id);
}

export function setChannelState(db: Db, id: string, state: Channel['state']): void {
  db.sql('UPDATE channels SET state = ? WHERE id = ?').run(state, id);
}

export function noteChannelSuccess(db: Db, id: string, at: number): void {
  db.sql(
    `UPDATE channels SET failures = 0, problem = NULL, last_sent_at = ?, state = iif(state = 'gone', 'on', state)
     WHERE id = ?`,
  ).run(at, id);
}

export function noteChannelFailure(db: Db, id: string, problem: string): void {
  db.sql('UPDATE channels SET failures = failures + 1, problem = ? WHERE id = ?').run(problem, id);
}
