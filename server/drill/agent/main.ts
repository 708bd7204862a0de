// Runs inside the sandbox, where the stand-in for the model has to be: takes one job, answers it and ends.
import { errorMessage } from '../../../shared/wording.ts';
import { watchResources } from '../../probe/agent/watchdog.ts';
import { ClaudeProcess, Exited } from './claude-process.ts';
import type { Job, Reply, Start } from './protocol.ts';
import { runSession } from './run-session.ts';

async function firstLineOfVersion(start: Start): Promise<string> {
  const claude = new ClaudeProcess(start, ['--version']);
  try {
    return (await claude.lines(start.patienceMs).next()).value;
  } finally {
    await claude.stop();
  }
}

async function work(job: Job): Promise<Reply> {
  try {
    if ('version' in job) return { version: await firstLineOfVersion(job.version) };
    return { report: await runSession(job.session) };
  } catch (error) {
    return { error: errorMessage(error), exited: error instanceof Exited };
  }
}

function finish(reply: Reply): void {
  process.send?.(reply, () => process.exit());
}

process.once('message', (job: Job) => void work(job).then(finish));
// Only an orderly exit takes Claude Code along where there is no sandbox.
for (const ending of ['disconnect', 'SIGINT', 'SIGTERM', 'SIGHUP']) process.once(ending, () => process.exit());
if (process.argv[2] === 'namespace')
  watchResources(true, () =>
    finish({ error: 'and its hooks used too many processes or too much memory', exited: false }),
  );
