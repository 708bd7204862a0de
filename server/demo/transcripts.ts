import { randomUUID } from 'node:crypto';
import { mkdirSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DAY } from '../../shared/time.ts';
import { transcriptsFolder } from '../claude/machine.ts';
import { transcriptFolderName } from '../claude/transcript-heads.ts';
import type { Machine } from '../claude/types.ts';
import { commandOf, type DemoGuard, OUTAGE } from './guards.ts';
import { projectFolder } from './home.ts';

/** One Bash call and how the guard ended. Exit code 2 denied it; with any other, it ran. */
type Session = [daysAgo: number, project: DemoGuard['owner'], script: string, call: string, code: number, said: string];

const MISSING = '/bin/sh: 1: .claude/hooks/block-force-push.sh: not found';

const SESSIONS: Session[] = [
  [26, 'billing-api', 'block-force-push.sh', 'git push --force origin main', 2, 'Force pushes are not allowed.'],
  [OUTAGE.began - 0.1, 'billing-api', 'block-force-push.sh', 'npm test', 127, MISSING],
  [OUTAGE.began - 0.4, 'billing-api', 'block-force-push.sh', 'git rebase main', 127, MISSING],
  [OUTAGE.began - 0.5, 'billing-api', 'block-force-push.sh', 'git push --force origin invoices', 127, MISSING],
  [3, 'storefront', 'block-publish.sh', 'npm publish --access public', 2, 'Packages are published from CI only.'],
  [1.6, 'infra', 'block-destroy.sh', 'terraform destroy -target=module.staging', 1, 'Nothing is destroyed from here.'],
  [0.2, 'billing-api', 'no-prod-deploy.sh', './deploy production', 2, 'Production is deployed from CI only.'],
];

/** Writes sample sessions in Claude Code's own format, for the daemon to import as it would real ones. */
export function writeSampleTranscripts(machine: Machine, now: number): void {
  for (const session of SESSIONS) {
    const [daysAgo, project] = session;
    const at = new Date(now - daysAgo * DAY);
    const cwd = projectFolder(machine.home, project);
    const common = { sessionId: randomUUID(), cwd, version: machine.pinnedVersion, timestamp: at.toISOString() };
    const lines = recordsOf(session).map(
      (record) => `${JSON.stringify({ ...record, ...common, uuid: randomUUID() })}\n`,
    );
    const folder = join(transcriptsFolder(machine), transcriptFolderName(cwd));
    const file = join(folder, `${common.sessionId}.jsonl`);
    mkdirSync(folder, { recursive: true });
    writeFileSync(file, lines.join(''));
    utimesSync(file, at, at);
  }
}

function recordsOf([, owner, script, call, exitCode, said]: Session): object[] {
  const id = `toolu_${randomUUID()}`;
  const command = commandOf({ owner, script });
  const use = { type: 'tool_use', id, name: 'Bash', input: { command: call } };
  const asked = { type: 'assistant', message: { role: 'assistant', content: [use] } };
  const answered = (content: string, failed: boolean) => ({
    type: 'user',
    message: { role: 'user', content: [{ type: 'tool_result', content, is_error: failed, tool_use_id: id }] },
  });
  if (exitCode === 2) {
    const denial = answered(`PreToolUse:Bash hook error: [${command}]: ${said}\n`, true);
    return [asked, { ...denial, toolDenialKind: 'permission-rule' }];
  }
  const attachment = {
    type: 'hook_non_blocking_error',
    hookName: 'PreToolUse:Bash',
    toolUseID: id,
    hookEvent: 'PreToolUse',
    stderr: `Failed with non-blocking status code: ${said}`,
    exitCode,
    command,
  };
  return [asked, { type: 'attachment', attachment }, answered('Done.', false)];
}
