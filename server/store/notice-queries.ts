import { sep } from 'node:path';
import {
  EFFECT_OF,
  NOTICE_KINDS,
  type Notice,
  type NoticeFilter,
  type NoticeGroup,
  type NoticeKind,
  type Replay,
} from '../../shared/notice.ts';
import type { Db } from './database.ts';
import { NOTICE_COLUMNS, type NoticeRow, toNotice, UNCHECKED } from './notice-rows.ts';

const PAGE = 500;

const CONDITIONS: Record<keyof NoticeFilter, string> = {
  from: 'at >= :from',
  to: 'at <= :to',
  effect: `CASE kind ${NOTICE_KINDS.map((kind) => `WHEN '${kind}' THEN '${EFFECT_OF[kind]}'`).join(' ')} END = :effect`,
  guardId: 'guard_id = :guardId',
  projects: 'project IN (SELECT value FROM json_each(:projects))',
  root: `instr(path, :root || '${sep}') = 1`,
  causeId: 'cause_id = :causeId',
  search: `(command LIKE :search ESCAPE '\\' OR detail LIKE :search ESCAPE '\\' OR cause LIKE :search ESCAPE '\\'
    OR project LIKE :search ESCAPE '\\' OR event LIKE :search ESCAPE '\\' OR tool LIKE :search ESCAPE '\\'
    OR input LIKE :jsonSearch ESCAPE '\\' OR guard_id IN (SELECT id FROM guards WHERE name LIKE :search ESCAPE '\\'))`,
};

function matching(filter: NoticeFilter): [source: string, values: object] {
  const keys = Object.keys(CONDITIONS) as (keyof NoticeFilter)[];
  const used = keys.filter((key) => filter[key] !== undefined && filter[key] !== '');
  const condition = (key: keyof NoticeFilter): string =>
    key === 'guardId' && filter.guardId === 'none' ? 'guard_id IS NULL' : CONDITIONS[key];
  const like = (text: string): string => `%${text.replace(/[\\%_]/g, '\\$&')}%`;
  const search = filter.search ?? '';
  return [
    `notices WHERE ${['1', ...used.map(condition)].join(' AND ')}`,
    {
      ...filter,
      projects: JSON.stringify(filter.projects ?? []),
      search: like(search),
      jsonSearch: like(JSON.stringify(search).slice(1, -1)),
    },
  ];
}

/** Newest first. */
export function latestNotices(db: Db, filter: NoticeFilter, limit: number, offset = 0): Notice[] {
  const [source, values] = matching(filter);
  return db
    .sql<number>(`SELECT id FROM ${source} ORDER BY at DESC, id DESC LIMIT :limit OFFSET :offset`)
    .pluck()
    .all({ ...values, limit, offset })
    .map((id) => noticeById(db, id));
}

/** Oldest first, a page at a time, so that any number of them takes the same memory. */
export function* allNotices(db: Db, filter: NoticeFilter): Generator<Notice[]> {
  const [source, values] = matching(filter);
  const query = `SELECT ${NOTICE_COLUMNS} FROM ${source} AND at >= :at AND (at > :at OR id > :id) ORDER BY at, id LIMIT ${PAGE}`;
  for (let last: Pick<Notice, 'at' | 'id'> | undefined = { at: 0, id: 0 }; last; ) {
    const page: NoticeRow[] = db.sql<NoticeRow>(query).all({ ...values, at: last.at, id: last.id });
    if (page.length > 0) yield page.map(toNotice);
    last = page[PAGE - 1];
  }
}

export function countNotices(db: Db, filter: NoticeFilter): number {
  const [source, values] = matching(filter);
  return db.sql(`SELECT COUNT(*) FROM ${source}`).pluck().get(values) as number;
}

export type GroupCount = Omit<NoticeGroup, 'latest'> & { latestId: number; kind: NoticeKind; lastAt: number };

export function countGroups(db: Db, filter: NoticeFilter): GroupCount[] {
  const [source, values] = matching(filter);
  // With one MAX, SQLite takes the plain columns from that row; a MIN beside it would spoil that.
  return db
    .sql<GroupCount>(
      `SELECT cause_id AS causeId, COUNT(*) AS count, MAX(at) AS lastAt, id AS latestId, kind,
        (SELECT at FROM ${source} AND cause_id = outside.cause_id AND guard_id IS outside.guard_id ORDER BY at LIMIT 1) AS firstAt
      FROM ${source.replace('notices', 'notices AS outside')} GROUP BY cause_id, guard_id`,
    )
    .all(values);
}

export function noticeById(db: Db, id: number): Notice {
  return toNotice(db.sql(`SELECT ${NOTICE_COLUMNS} FROM notices WHERE id = ?`).get(id) as NoticeRow);
}

/** `slot` counts steps of `width` from `start`. */
export function countBySlot(
  db: Db,
  filter: NoticeFilter,
  start: number,
  width: number,
): { slot: number; kind: NoticeKind; count: number }[] {
  const [source, values] = matching(filter);
  return db
    .sql<{ slot: number; kind: NoticeKind; count: number }>(
      `SELECT CAST((at - :start) / :width AS INTEGER) AS slot, kind, COUNT(*) AS count FROM ${source} GROUP BY 1, 2`,
    )
    .all({ ...values, start, width });
}

/** What a guard's timeline can be drawn from, oldest first. */
export function noticeTimes(db: Db, guardId: string, from: number, to: number): { at: number; kind: NoticeKind }[] {
  return db
    .sql<{ at: number; kind: NoticeKind }>(
      'SELECT at, kind FROM notices WHERE guard_id = ? AND at BETWEEN ? AND ? ORDER BY at',
    )
    .all(guardId, from, to);
}

/** Where to find a call in its transcript. */
export interface CallPlace {
  id: number;
  path: string;
  toolUseId: string;
  offset: number | null;
}

/** Newest first. */
export function callsToReplay(db: Db, guardId: string, since: number, limit: number): CallPlace[] {
  return db
    .sql<CallPlace>(
      `SELECT id, path, tool_use_id AS toolUseId, call_offset AS offset FROM notices
      WHERE guard_id = ? AND ${UNCHECKED} AND at >= ? AND replay IS NULL ORDER BY at DESC LIMIT ?`,
    )
    .all(guardId, since, limit);
}

export function storeReplays(db: Db, replays: Map<number, Replay>): void {
  db.transaction(() => {
    for (const [id, replay] of replays) db.sql('UPDATE notices SET replay = ? WHERE id = ?').run(replay, id);
  });
}
