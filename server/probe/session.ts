import { spawn } from 'node:child_process';
import type { SandboxStatus } from '../../shared/status.ts';
import type { Copy, FileChange, ProcessRequest, ProcessResult, Reply, Work } from './agent/protocol.ts';

/** One sandbox, alive for a series of runs. With kind `none`, hooks run bare. */
export interface Session {
  kind: SandboxStatus['kind'];
  /** A folder that hooks may write to, and that goes with the session. */
  scratch: string;
  /** Once the sandbox has been ended for its use of resources, every run comes back cut short. */
  run(request: ProcessRequest): Promise<ProcessResult>;
  /** A scratch copy of `roots` with these files changed, or null if it cannot be made. */
  copy(roots: string[], files: FileChange[]): Promise<Copy | null>;
  close(): void;
}

const START_DEADLINE_MS = 30_000;
/** How much longer than a hook's deadline the agent may take before it counts as overwhelmed. */
const AGENT_GRACE_MS = 15_000;

const CUT_SHORT: ProcessResult = {
  ending: 'timeout',
  exitCode: null,
  stdout: '',
  stderr: '',
  pipeHeld: false,
  durationMs: 0,
  cutShort: 'resources',
};

type Result = Extract<Reply, { id: number }>;

/** Starts the agent with `command`. Rejects with the sandbox's own complaint if it does not come up sealed. */
export function startSession(kind: Session['kind'], scratch: string, [file = '', ...args]: string[]): Promise<Session> {
  const agent = spawn(file, args, { stdio: ['ignore', 'ignore', 'pipe', 'ipc'], env: {}, cwd: '/' });
  const waiting = new Map<number, (result: Result | null) => void>();
  let requests = 0;
  let complaint = '';

  async function send(work: Work, deadlineMs: number): Promise<Result | null> {
    if (!agent.connected) return null;
    const id = ++requests;
    const timer = setTimeout(() => agent.kill('SIGKILL'), deadlineMs + AGENT_GRACE_MS);
    const result = await new Promise<Result | null>((settle) => {
      waiting.set(id, settle);
      agent.send({ ...work, id }, (error) => error && settle(null));
    });
    clearTimeout(timer);
    waiting.delete(id);
    return result;
  }

  const session: Session = {
    kind,
    scratch,
    run: async (run) => (await send({ run }, run.deadlineMs))?.result ?? CUT_SHORT,
    async copy(roots, files) {
      const copy = { folder: `${scratch}/${requests}`, roots };
      const result = await send({ copy, files }, 0);
      return result && !result.error ? copy : null;
    },
    close() {
      if (agent.connected) agent.disconnect();
      agent.stderr?.destroy();
      agent.unref();
    },
  };

  return new Promise((settle, fail) => {
    const timer = setTimeout(() => agent.kill('SIGKILL'), START_DEADLINE_MS);
    agent.stderr?.on('data', (chunk: Buffer) => {
      complaint ||= chunk.toString();
    });
    agent.on('error', fail);
    agent.on('disconnect', () => {
      for (const settleRun of waiting.values()) settleRun(null);
    });
    agent.on('close', () => {
      clearTimeout(timer);
      fail(new Error(complaint.trim().split('\n')[0] || 'it ended without a word'));
    });
    agent.on('message', (reply: Reply) => {
      clearTimeout(timer);
      if ('id' in reply) waiting.get(reply.id)?.(reply);
      else if ('exhausted' in reply) agent.kill('SIGKILL');
      else if (reply.interfaces.every((name) => name === 'lo')) settle(session);
      else {
        complaint = 'the network is still reachable from inside';
        agent.kill('SIGKILL');
      }
    });
  });
}
