import type { Notice } from '../../shared/notice.ts';

export type NoticeRow = Omit<Notice, 'call' | 'toolCallRan'> & {
  ran: number | null;
  tool: string | null;
  input: string | null;
};

export const NOTICE_COLUMNS = `id, kind, event, command, tool_use_id AS toolUseId, ran, at, guard_id AS guardId,
  (SELECT name FROM guards WHERE guards.id = guard_id) AS guardName, project, cause, detail, exit_code AS exitCode,
  tool, input, permission_mode AS permissionMode, cwd, version, session_id AS sessionId, replay`;

/** The guard gave no answer, so it stopped nothing. */
export const FAILED_OPEN = "kind IN ('error', 'timeout')";

/** And nothing else stopped the call either. */
export const UNCHECKED = `${FAILED_OPEN} AND event = 'PreToolUse' AND ran = 1`;

export function toNotice(row: NoticeRow): Notice {
  return {
    id: row.id,
    kind: row.kind,
    event: row.event,
    command: row.command,
    toolUseId: row.toolUseId,
    toolCallRan: row.ran === null ? null : row.ran === 1,
    at: row.at,
    guardId: row.guardId,
    guardName: row.guardName,
    project: row.project,
    cause: row.cause,
    detail: row.detail,
    exitCode: row.exitCode,
    call: row.tool === null ? null : { tool: row.tool, input: JSON.parse(row.input ?? '{}') },
    permissionMode: row.permissionMode,
    cwd: row.cwd,
    version: row.version,
    sessionId: row.sessionId,
    replay: row.replay,
  };
}
