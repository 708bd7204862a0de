export const notices = `
-- How far each transcript has been read. stamp is its inode, size and time of change at that moment.
CREATE TABLE transcripts (
  path TEXT PRIMARY KEY,
  stamp TEXT NOT NULL,
  inode REAL NOT NULL,
  offset INTEGER NOT NULL,
  checksum INTEGER NOT NULL,
  waiting TEXT NOT NULL,
  error TEXT,
  corrupt INTEGER NOT NULL,
  invalid_text INTEGER NOT NULL,
  long INTEGER NOT NULL,
  unfinished INTEGER NOT NULL,
  rewritten INTEGER NOT NULL,
  not_recorded INTEGER NOT NULL
) WITHOUT ROWID;

-- stage, here and below: 0 not yet attributed, 1 attributed but not yet acted on by the daemon, 2 done.
CREATE TABLE notices (
  id INTEGER PRIMARY KEY,
  uuid TEXT NOT NULL UNIQUE,
  at INTEGER NOT NULL,
  stored_at INTEGER NOT NULL,
  kind TEXT NOT NULL,
  event TEXT NOT NULL,
  guard_id TEXT,
  stage INTEGER NOT NULL DEFAULT 0,
  cause_id TEXT NOT NULL,
  cause TEXT NOT NULL,
  project TEXT,
  command TEXT,
  exit_code INTEGER,
  tool_use_id TEXT,
  ran INTEGER,
  replay TEXT,
  permission_mode TEXT,
  tool TEXT,
  input TEXT,
  detail TEXT NOT NULL,
  cwd TEXT,
  version TEXT,
  session_id TEXT,
  path TEXT NOT NULL,
  call_offset INTEGER
);
CREATE INDEX notices_by_time ON notices (at, kind);
CREATE INDEX notices_by_cause ON notices (cause_id, guard_id, at, kind);
CREATE INDEX notices_by_guard ON notices (guard_id, kind, at) WHERE guard_id IS NOT NULL;
CREATE INDEX notices_by_stage ON notices (stage, project) WHERE stage < 2;

-- The latest run of each hook that Claude Code recorded as a success, for each remark.
CREATE TABLE hook_successes (
  project TEXT NOT NULL,
  event TEXT NOT NULL,
  command TEXT NOT NULL,
  remark TEXT NOT NULL,
  at INTEGER NOT NULL,
  tool TEXT,
  detail TEXT NOT NULL,
  guard_id TEXT,
  stage INTEGER NOT NULL DEFAULT 0,
  UNIQUE (project, event, command, remark)
);
CREATE INDEX hook_successes_by_guard ON hook_successes (guard_id);
CREATE INDEX hook_successes_by_stage ON hook_successes (stage, project) WHERE stage < 2;
`;
