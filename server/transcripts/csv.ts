import { stringify } from 'csv-stringify/sync';
import { describeCall } from '../../shared/call.ts';
import type { Notice, NoticeFilter } from '../../shared/notice.ts';
import type { Db } from '../store/database.ts';
import { allNotices } from '../store/notice-queries.ts';
import { pace } from './pace.ts';

const COLUMNS: Record<string, (notice: Notice) => string | number | null> = {
  time: ({ at }) => new Date(at).toISOString(),
  kind: ({ kind }) => kind,
  cause: ({ cause }) => cause,
  guard: ({ guardName }) => guardName,
  project: ({ project }) => project,
  event: ({ event }) => event,
  hook_command: ({ command }) => command,
  exit_code: ({ exitCode }) => exitCode,
  hook_output: ({ detail }) => detail,
  tool: ({ call }) => call?.tool ?? null,
  call: ({ call }) => (call && Object.keys(call.input).length > 0 ? describeCall(call) : null),
  call_ran: ({ toolCallRan }) => (toolCallRan === null ? null : toolCallRan ? 'yes' : 'no'),
  permission_mode: ({ permissionMode }) => permissionMode,
  replay: ({ replay }) => replay,
  claude_version: ({ version }) => version,
  session_id: ({ sessionId }) => sessionId,
};

/** The matching notices as CSV, in pieces. No cell can become a formula in a spreadsheet. */
export async function* noticesAsCsv(db: Db, filter: NoticeFilter): AsyncGenerator<string> {
  yield stringify([Object.keys(COLUMNS)], { bom: true });
  for (const page of allNotices(db, filter)) {
    const rows = page.map((notice) => Object.values(COLUMNS).map((cell) => cell(notice)));
    yield stringify(rows, { escape_formulas: true, quoted_match: /\r/ });
    await pace();
  }
}
