import type { Notice } from '../../shared/notice.ts';
import { IN_USE_FOR } from '../../shared/time.ts';
import type { Db } from './database.ts';
import { NOTICE_COLUMNS, type NoticeRow, toNotice } from './notice-rows.ts';

/** What there is to tell a hook by. A recorded success has no kind. */
export type Clue = Pick<Notice, 'id' | 'event' | 'command' | 'detail' | 'call'> & { kind: Notice['kind'] | null };

/** The hook, with the command and the output as they divide once it is known. */
export type Attribution = Pick<Notice, 'command' | 'detail'> & { guardId: string };

type ClueRow = Omit<Clue, 'call'> & Pick<NoticeRow, 'tool' | 'input'>;

// `stage < 2` is spelt out so that SQLite may use the partial indexes.
const NEW = 'stage < 2 AND stage = 0';
const ATTRIBUTED = 'stage < 2 AND stage = 1';

function toClue({ id, kind, event, command, detail, tool, input }: ClueRow): Clue {
  return { id, kind, event, command, detail, call: tool === null ? null : { tool, input: JSON.parse(input ?? '{}') } };
}

/** `version` is one that wrote some of the project's new notices. */
export function projectsToAttribute(db: Db): Pick<Notice, 'project' | 'version'>[] {
  return db
    .sql<Pick<Notice, 'project' | 'version'>>(
      `SELECT project, MAX(version) AS version FROM (SELECT project, version FROM notices WHERE ${NEW}
        UNION ALL SELECT project, NULL FROM hook_successes WHERE ${NEW}) GROUP BY project`,
    )
    .all();
}

export function unsettledNotices(db: Db, project: string | null, limit: number): Clue[] {
  return db
    .sql<ClueRow>(
      `SELECT id, kind, event, command, detail, tool, input FROM notices WHERE ${NEW} AND project IS ? LIMIT ?`,
    )
    .all(project, limit)
    .map(toClue);
}

export function settleNotices(db: Db, answers: { id: number; attribution: Attribution | null }[]): void {
  db.transaction(() => {
    for (const { id, attribution } of answers) {
      if (!attribution) db.sql('UPDATE notices SET stage = 1 WHERE id = ? AND stage = 0').run(id);
      else {
        const { guardId, command, detail } = attribution;
        db.sql('UPDATE notices SET stage = 1, guard_id = ?, command = ?, detail = ? WHERE id = ? AND stage = 0').run([
          guardId,
          command,
          detail,
          id,
        ]);
      }
    }
  });
}

export function unattributedSuccesses(db: Db, project: string | null): Clue[] {
  return db
    .sql<ClueRow>(
      `SELECT rowid AS id, NULL AS kind, event, command, detail, tool, NULL AS input FROM hook_successes
      WHERE ${NEW} AND project IS ?`,
    )
    .all(project)
    .map(toClue);
}

export function attributeSuccess(db: Db, id: number, guardId: string | undefined): void {
  db.sql('UPDATE hook_successes SET stage = 1, guard_id = ? WHERE rowid = ?').run(guardId ?? null, id);
}

/**
 * Has the last week's notices that name a hook but found none looked at again, in one project or in all.
 * One that names no hook is left alone: a hook added later would be a wrong guess.
 */
export function reopenUnattributed(db: Db, project: string | null): void {
  const where = 'at > ? AND guard_id IS NULL AND stage > 0 AND command IS NOT NULL AND project = IFNULL(?, project)';
  for (const table of ['notices', 'hook_successes'])
    db.sql(`UPDATE ${table} SET stage = 0 WHERE ${where}`).run(Date.now() - IN_USE_FOR, project);
}

/** Hands the daemon the notices that it has not acted on yet, whichever process stored them. */
export function takeAttributed(db: Db, limit: number): Notice[] {
  const notices = db
    .sql<NoticeRow>(`SELECT ${NOTICE_COLUMNS} FROM notices WHERE ${ATTRIBUTED} LIMIT ?`)
    .all(limit)
    .map(toNotice);
  for (const { id } of notices) db.sql('UPDATE notices SET stage = 2 WHERE id = ?').run(id);
  return notices;
}

/** The guards with a newly recorded success. */
export function takeSucceededGuards(db: Db): string[] {
  const query = `UPDATE hook_successes SET stage = 2 WHERE ${ATTRIBUTED} RETURNING guard_id`;
  return db
    .sql<string | null>(query)
    .pluck()
    .all()
    .filter((id) => id !== null);
}
