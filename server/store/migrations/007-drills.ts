export const drills = `
-- The last drill of each project. Its id only ever grows, which tells a daemon of drills run beside it.
CREATE TABLE drills (id INTEGER PRIMARY KEY AUTOINCREMENT, project TEXT NOT NULL UNIQUE, at INTEGER NOT NULL, body TEXT NOT NULL);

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
