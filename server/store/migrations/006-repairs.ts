export const repairs = `
CREATE TABLE repair_runs (id INTEGER PRIMARY KEY, at INTEGER NOT NULL, undone_at INTEGER);

CREATE TABLE repairs (run INTEGER NOT NULL REFERENCES repair_runs ON DELETE CASCADE, body TEXT NOT NULL);
CREATE INDEX repairs_by_run ON repairs (run);

-- The old bytes and mode are null for a file that the run created.
CREATE TABLE repair_files (
  run INTEGER NOT NULL REFERENCES repair_runs ON DELETE CASCADE,
  path TEXT NOT NULL,
  old_bytes BLOB,
  old_mode INTEGER,
  new_bytes BLOB NOT NULL,
  new_mode INTEGER NOT NULL,
  PRIMARY KEY (run, path)
);

-- The hooks that a run bears on. guard_id is empty for the project itself.
CREATE TABLE repair_subjects (
  run INTEGER NOT NULL REFERENCES repair_runs ON DELETE CASCADE,
  project TEXT NOT NULL,
  guard_id TEXT NOT NULL,
  PRIMARY KEY (run, project, guard_id)
) WITHOUT ROWID;
`;
