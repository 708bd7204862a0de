export const incidents = `
CREATE TABLE incidents (
  id TEXT PRIMARY KEY,
  cause_key TEXT NOT NULL,
  opened_at INTEGER NOT NULL,
  resolved_at INTEGER,
  -- It outlasted a blink, so it counts towards flapping.
  announced INTEGER NOT NULL DEFAULT 0,
  body TEXT NOT NULL
);
CREATE INDEX incidents_by_end ON incidents (resolved_at);
CREATE INDEX incidents_by_cause ON incidents (cause_key, resolved_at);

-- One row for each guard, or finding of a project, that an incident holds or held.
CREATE TABLE incident_members (
  incident_id TEXT NOT NULL REFERENCES incidents ON DELETE CASCADE,
  project TEXT NOT NULL,
  slot TEXT NOT NULL,
  cause_key TEXT NOT NULL,
  left_at INTEGER,
  body TEXT NOT NULL,
  changes TEXT NOT NULL DEFAULT '[]',
  PRIMARY KEY (incident_id, project, slot)
);
CREATE INDEX current_members_by_project ON incident_members (project) WHERE left_at IS NULL;
CREATE INDEX current_members_by_cause ON incident_members (cause_key) WHERE left_at IS NULL;

CREATE TABLE incident_events (
  incident_id TEXT NOT NULL REFERENCES incidents ON DELETE CASCADE,
  at INTEGER NOT NULL,
  text TEXT NOT NULL
);
CREATE INDEX events_by_incident ON incident_events (incident_id);

-- What each guard was like when it was last seen, and last worked: removal and weakening are measured against it.
CREATE TABLE known_guards (id TEXT PRIMARY KEY, project TEXT NOT NULL, body TEXT NOT NULL, snapshot TEXT);
CREATE INDEX known_guards_by_project ON known_guards (project);
`;
