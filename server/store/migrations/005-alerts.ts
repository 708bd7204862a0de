export const alerts = `
CREATE TABLE channels (
  id TEXT PRIMARY KEY,
  kind TEXT NOT NULL,
  url TEXT NOT NULL,
  secret TEXT,
  state TEXT NOT NULL DEFAULT 'on',
  failures INTEGER NOT NULL DEFAULT 0,
  problem TEXT,
  last_sent_at INTEGER,
  UNIQUE (kind, url)
);
INSERT INTO channels (id, kind, url) VALUES ('desktop', 'desktop', '');

-- What each channel has been told, or is yet to be told, of each incident. The rows go once it has heard the end.
CREATE TABLE outbox (
  id TEXT PRIMARY KEY,
  channel_id TEXT NOT NULL REFERENCES channels ON DELETE CASCADE,
  incident_id TEXT NOT NULL REFERENCES incidents ON DELETE CASCADE,
  type TEXT NOT NULL,
  state TEXT NOT NULL,
  at INTEGER NOT NULL,
  guard_count INTEGER NOT NULL
);
CREATE INDEX outbox_by_incident ON outbox (incident_id);
`;
