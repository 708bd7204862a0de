import { hash } from 'node:crypto';
import { sep } from 'node:path';
import type { Call } from '../../shared/call.ts';
import {
  type Notice,
  READ_PROBLEMS,
  type ReadProblem,
  type ReadReport,
  type SuccessRemark,
} from '../../shared/notice.ts';
import type { Db } from './database.ts';

/** A notice whose call or result has not been written yet. */
export interface Waiting {
  uuid: string;
  toolUseId: string;
  needsCall: boolean;
  needsResult: boolean;
  needsReason: boolean;
}

/** How far a transcript has been read, and what was wrong with it up to there. */
export interface Cursor extends Record<Exclude<ReadProblem, 'unreadable'> | 'notRecorded', number> {
  path: string;
  /** Empty if the file must be looked at again whether or not it changes. */
  stamp: string;
  inode: number;
  offset: number;
  checksum: number;
  waiting: Waiting[];
  error: string | null;
}

type Reason = Pick<Notice, 'kind' | 'command' | 'detail' | 'cause'> & { uuid: string };

type NewNotice = Reason &
  Omit<Notice, 'id' | 'toolCallRan' | 'guardId' | 'guardName' | 'call' | 'replay'> & {
    ran: boolean | null;
    tool: string | null;
    path: string;
  };

type NewSuccess = Pick<Notice, 'event' | 'at' | 'detail'> & {
  project: string;
  command: string;
  remark: SuccessRemark;
  tool: string | null;
};

/** What has been read and not yet stored. */
export interface Batch {
  notices: NewNotice[];
  calls: { uuid: string; call: Call; offset: number }[];
  reasons: Reason[];
  results: { uuid: string; ran: boolean }[];
  successes: NewSuccess[];
  cursors: Cursor[];
}

const PAGE = 2000;
const TROUBLED_FILES_SHOWN = 20;
const UNDER_ROOT = '(path = :root OR instr(path, :root || :sep) = 1)';

/** Every write is one that may be repeated, also by another process and in another order. */
export function storeBatch(db: Db, batch: Batch, oldestKept: number): void {
  const now = Date.now();
  db.transaction(() => {
    for (const notice of batch.notices) if (notice.at >= oldestKept) addNotice(db, notice, now);
    for (const { uuid, call, offset } of batch.calls) {
      db.sql(
        `UPDATE notices SET tool = ?, input = ?, call_offset = ?, stage = MIN(stage, guard_id IS NOT NULL)
        WHERE uuid = ? AND call_offset IS NULL`,
      ).run(call.tool, JSON.stringify(call.input), offset, uuid);
    }
    for (const reason of batch.reasons) addReason(db, reason);
    for (const { uuid, ran } of batch.results) {
      db.sql('UPDATE notices SET ran = ? WHERE uuid = ? AND ran IS NULL').run(Number(ran), uuid);
    }
    for (const success of batch.successes) if (success.at >= oldestKept) addSuccess(db, success);
    for (const cursor of batch.cursors) storeCursor(db, cursor);
  });
}

function causeId(project: string | null, event: string, { kind, command, cause }: Reason): string {
  return hash('sha1', `${project}\0${event}\0${kind}\0${command}\0${cause}`).slice(0, 12);
}

function addNotice(db: Db, notice: NewNotice, now: number): void {
  const { uuid, at, kind, event, cause, project, command, exitCode, toolUseId, ran, permissionMode, tool } = notice;
  db.sql(
    `INSERT INTO notices (uuid, at, stored_at, kind, event, cause_id, cause, project, command, exit_code, tool_use_id,
      ran, permission_mode, tool, detail, cwd, version, session_id, path)
    VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING`,
  ).run(
    [uuid, at, now, kind, event, causeId(project, event, notice), cause, project, command, exitCode, toolUseId],
    [ran === null ? null : Number(ran), permissionMode, tool],
    [notice.detail, notice.cwd, notice.version, notice.sessionId, notice.path],
  );
}

function addReason(db: Db, reason: Reason): void {
  const row = db
    .sql<Pick<Notice, 'project' | 'event'>>(
      'SELECT project, event FROM notices WHERE uuid = ? AND ran IS NULL AND command IS NULL',
    )
    .get(reason.uuid);
  if (!row) return;
  db.sql(
    `UPDATE notices SET kind = :kind, command = :command, detail = :detail, cause = :cause, cause_id = :causeId,
      guard_id = NULL, stage = 0 WHERE uuid = :uuid`,
  ).run({ ...reason, causeId: causeId(row.project, row.event, reason) });
}

function addSuccess(db: Db, { project, event, command, remark, at, tool, detail }: NewSuccess): void {
  db.sql(
    `INSERT INTO hook_successes (project, event, command, remark, at, tool, detail) VALUES (?, ?, ?, ?, ?, ?, ?)
    ON CONFLICT DO UPDATE SET at = excluded.at, tool = excluded.tool, detail = excluded.detail, stage = 0
    WHERE excluded.at > at`,
  ).run(project, event, command, remark, at, tool, detail);
}

function storeCursor(db: Db, cursor: Cursor): void {
  db.sql('INSERT OR REPLACE INTO transcripts VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)').run(
    [cursor.path, cursor.stamp, cursor.inode, cursor.offset, cursor.checksum, JSON.stringify(cursor.waiting)],
    [cursor.error, cursor.corrupt, cursor.invalidText, cursor.long, cursor.unfinished, cursor.rewritten],
    cursor.notRecorded,
  );
}

export function readCursor(db: Db, path: string): Cursor | undefined {
  const row = db
    .sql<Omit<Cursor, 'waiting'> & { waiting: string }>(
      `SELECT path, stamp, inode, offset, checksum, waiting, error, corrupt, invalid_text AS invalidText, long,
        unfinished, rewritten, not_recorded AS notRecorded FROM transcripts WHERE path = ?`,
    )
    .get(path);
  return row && { ...row, waiting: JSON.parse(row.waiting) };
}

/** The path and stamp of everything known under a folder, a page at a time. */
export function* knownStamps(db: Db, root: string): Generator<[path: string, stamp: string][]> {
  const query = `SELECT path, stamp FROM transcripts WHERE path > :after AND ${UNDER_ROOT} ORDER BY path LIMIT ${PAGE}`;
  for (let after: string | undefined = ''; after !== undefined; ) {
    const page = db.sql(query).raw().all({ root, sep, after }) as [string, string][];
    yield page;
    after = page.at(PAGE - 1)?.[0];
  }
}

export function forgetTranscripts(db: Db, paths: string[]): void {
  db.sql('DELETE FROM transcripts WHERE path IN (SELECT value FROM json_each(?))').run(JSON.stringify(paths));
}

export function readReport(db: Db, root: string): ReadReport {
  type Problems = Record<ReadProblem, number>;
  const files = `(SELECT *, error IS NOT NULL AS unreadable, invalid_text AS invalidText FROM transcripts WHERE ${UNDER_ROOT})`;
  const { count, bytes, notRecorded, ...problems } = db
    .sql(
      `SELECT COUNT(*) AS count, TOTAL(offset) AS bytes, TOTAL(not_recorded) AS notRecorded,
        ${READ_PROBLEMS.map((name) => `TOTAL(${name}) AS ${name}`)} FROM ${files}`,
    )
    .get({ root, sep }) as Problems & Record<'count' | 'bytes' | 'notRecorded', number>;
  const troubled = db
    .sql<Problems & { path: string; error: string | null }>(
      `SELECT path, error, ${READ_PROBLEMS} FROM ${files} WHERE ${READ_PROBLEMS.join(' OR ')}
      ORDER BY unreadable DESC, corrupt DESC LIMIT ${TROUBLED_FILES_SHOWN}`,
    )
    .all({ root, sep })
    .map((row) => ({ path: row.path, error: row.error, problems: READ_PROBLEMS.filter((name) => row[name] > 0) }));
  return { files: count, bytes, problems, troubled, notRecorded };
}
