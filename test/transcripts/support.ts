// Transcript records in the shape that Claude Code 2.1.358 writes, and a database to import them into.
import { randomUUID } from 'node:crypto';
import { appendFileSync, mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { transcriptFolderName } from '../../server/claude/transcript-heads.ts';
import { openScratchDatabase } from '../../server/store/database.ts';
import { allNotices } from '../../server/store/notice-queries.ts';
import { readReport } from '../../server/store/transcripts.ts';
import { attributeStored } from '../../server/transcripts/attribute-stored.ts';
import { importAll } from '../../server/transcripts/importer.ts';
import type { World } from '../support/world.ts';

export const GUARD = '"$CLAUDE_PROJECT_DIR"/.claude/hooks/force-push.sh';

export function lines(...records: object[]) {
  return records.map((record) => `${JSON.stringify(record)}\n`).join('');
}

/** Makes the records of one session. `more` adds to or replaces a record's top-level keys. */
export function recordsOf(cwd: string, clock = Date.now) {
  const sessionId = randomUUID();
  const record = (body: object, more = {}) => ({
    parentUuid: randomUUID(),
    isSidechain: false,
    ...body,
    uuid: randomUUID(),
    timestamp: new Date(clock()).toISOString(),
    cwd,
    sessionId,
    version: '2.1.358',
    ...more,
  });
  const message = (role: string, content: unknown, more = {}) =>
    record({ type: role, message: { role, content } }, more);
  const attachment = (id: string, fields: object, more = {}) => {
    const hook = { hookName: 'PreToolUse:Bash', toolUseID: id, hookEvent: 'PreToolUse', command: GUARD };
    return record({ attachment: { ...hook, ...fields }, type: 'attachment' }, more);
  };
  const call = (id: string, input: string | object, name = 'Bash') =>
    message('assistant', [
      { type: 'tool_use', id, name, input: typeof input === 'string' ? { command: input } : input },
    ]);
  const result = (id: string, content = 'done', isError = false, more = {}) =>
    message('user', [{ type: 'tool_result', content, is_error: isError, tool_use_id: id }], more);
  const failure = (id: string, fields = {}, more = {}) =>
    attachment(id, { type: 'hook_non_blocking_error', stderr: 'it broke', exitCode: 1, ...fields }, more);
  const denial = (id: string, text = `[${GUARD}]: no\n`) =>
    result(id, `PreToolUse:Bash hook error: ${text}`, true, { toolDenialKind: 'permission-rule' });
  return {
    sessionId,
    record,
    attachment,
    call,
    result,
    failure,
    denial,
    prompt: (text = 'go', permissionMode = 'default') => message('user', text, { permissionMode }),
    timeout: (id: string) => attachment(id, { type: 'hook_cancelled', timedOut: true }),
    success: (id: string, output = {}) => attachment(id, { type: 'hook_success', stdout: 'ok', stderr: '', ...output }),
    /** A call that ran although its guard failed. */
    unchecked(command: string, fields = {}) {
      const id = `toolu_${randomUUID()}`;
      return [call(id, command), failure(id, fields), result(id)];
    },
    denied(command: string, text?: string) {
      const id = `toolu_${randomUUID()}`;
      return [call(id, command), denial(id, text)];
    },
  };
}

/** A session in the world's project, with its transcript. */
export function sessionIn(world: World, clock = Date.now, project = world.project) {
  const records = recordsOf(project, clock);
  const file = world.path('home/.claude/projects', transcriptFolderName(project), `${records.sessionId}.jsonl`);
  return { ...records, file, write: (...written: object[]) => append(file, lines(...written)) };
}

export function append(file: string, data: string | Buffer) {
  mkdirSync(dirname(file), { recursive: true });
  appendFileSync(file, data);
}

export function importerFor(world: World, db = openScratchDatabase()) {
  const root = join(world.machine.configDir, 'projects');
  return {
    db,
    root,
    report: () => readReport(db, root),
    /** Brings the import up to date and lists every notice, oldest first. */
    async notices() {
      await importAll(db, root);
      await attributeStored(db, world.machine);
      return [...allNotices(db, {})].flat();
    },
  };
}
