export const history = `
-- A guard's finished spans. They never overlap.
CREATE TABLE spans (
  guard_id TEXT NOT NULL,
  start INTEGER NOT NULL,
  stop INTEGER NOT NULL CHECK (stop > start),
  state TEXT NOT NULL,
  fail_mode TEXT NOT NULL,
  origin TEXT NOT NULL,
  PRIMARY KEY (guard_id, start)
) WITHOUT ROWID;

-- The span that each watched guard is in. It reaches as far as the heartbeat, so one write extends them all.
CREATE TABLE open_spans (
  guard_id TEXT PRIMARY KEY,
  start INTEGER NOT NULL,
  state TEXT NOT NULL,
  fail_mode TEXT NOT NULL
) WITHOUT ROWID;

CREATE TABLE markers (
  guard_id TEXT NOT NULL,
  at INTEGER NOT NULL,
  kind TEXT NOT NULL,
  label TEXT NOT NULL,
  PRIMARY KEY (guard_id, at, kind)
) WITHOUT ROWID;

CREATE TABLE projects (
  folder TEXT PRIMARY KEY,
  ignored INTEGER NOT NULL,
  has_own_hooks INTEGER NOT NULL,
  last_used_at INTEGER
) WITHOUT ROWID;

-- Each project's guards as they were last seen, for the day that they vanish with their settings file.
CREATE TABLE last_seen (folder TEXT PRIMARY KEY, body TEXT NOT NULL);

-- The folders on the way to guards' files, and those of them that have gone.
CREATE TABLE landmarks (path TEXT PRIMARY KEY, identity TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE moves (
  path TEXT PRIMARY KEY,
  identity TEXT NOT NULL,
  moved_to TEXT,
  probable INTEGER NOT NULL,
  at INTEGER NOT NULL
) WITHOUT ROWID;

CREATE TABLE browsers (id TEXT PRIMARY KEY, token_hash BLOB NOT NULL, label TEXT NOT NULL, paired_at INTEGER NOT NULL);
`;
