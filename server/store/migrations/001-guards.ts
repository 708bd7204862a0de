export const guards = `
CREATE TABLE preferences (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;

-- Every hook ever seen. A row outlives its hook, so that history keeps a name and a returning hook its id.
CREATE TABLE guards (
  id TEXT PRIMARY KEY,
  project TEXT NOT NULL,
  name TEXT NOT NULL,
  traits TEXT NOT NULL,
  chosen_role TEXT,
  memory TEXT
);
CREATE INDEX guards_by_project ON guards (project);

-- The last probe for each of a guard's few latest fingerprints.
CREATE TABLE evidence (
  guard_id TEXT NOT NULL,
  fingerprint TEXT NOT NULL,
  probed_at INTEGER NOT NULL,
  body TEXT NOT NULL,
  PRIMARY KEY (guard_id, fingerprint)
);

-- guard_id is empty for a finding that belongs to the project.
CREATE TABLE acceptances (
  project TEXT NOT NULL,
  guard_id TEXT NOT NULL,
  cause_id TEXT NOT NULL,
  reason TEXT NOT NULL,
  at INTEGER NOT NULL,
  PRIMARY KEY (project, guard_id, cause_id)
) WITHOUT ROWID;

-- Leave to run outside the sandbox, for as long as command and files keep this hash.
CREATE TABLE allowances (guard_id TEXT PRIMARY KEY, content_hash TEXT NOT NULL, on_timer INTEGER NOT NULL) WITHOUT ROWID;
`;
