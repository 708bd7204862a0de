export const drills = `
-- The last drill of each project.
CREATE TABLE drills (project TEXT PRIMARY KEY, at INTEGER NOT NULL, body TEXT NOT NULL);

-- What holds of a guard for as long as its files and settings give this basis.
CREATE TABLE drill_facts (
  guard_id TEXT NOT NULL,
  version TEXT NOT NULL,
  basis TEXT NOT NULL,
  at INTEGER NOT NULL,
  body TEXT NOT NULL,
  PRIMARY KEY (guard_id, version)
) WITHOUT ROWID;
`;
