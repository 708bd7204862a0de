import { spawn } from 'node:child_process';
import { constants, setPriority } from 'node:os';
import { builtFile } from '../probe/built-file.ts';
import type { Job, Reply } from './agent/protocol.ts';

export interface AgentOptions {
  /** The sandbox's command line, up to the program; empty for none. */
  confinement: string[];
  lowPriority: boolean;
  signal: AbortSignal;
}

export function agentFile(): string {
  return builtFile('drill-agent.js');
}

/** Runs one job, and returns once nothing that it started is left. The agent keeps its own deadlines. */
export function runAgent(job: Job, { confinement, lowPriority, signal }: AgentOptions): Promise<Reply> {
  signal.throwIfAborted();
  const command = [...confinement, process.execPath, agentFile(), ...(confinement.length ? ['namespace'] : [])];
  const [file = '', ...args] = command;
  const agent = spawn(file, args, { stdio: ['ignore', 'ignore', 'pipe', 'ipc'], env: {}, cwd: '/', signal });
  let reply: Reply | undefined;
  let complaint = '';
  if (lowPriority && agent.pid) setPriority(agent.pid, constants.priority.PRIORITY_LOW);
  agent.stderr?.on('data', (chunk: Buffer) => {
    complaint ||= chunk.toString().trim();
  });
  agent.on('message', (message: Reply) => {
    reply = message;
  });
  agent.on('error', (error) => {
    complaint ||= error.message;
  });
  // An agent that never came up is reported when it closes.
  agent.send(job, () => {});
  return new Promise((settle, fail) => {
    agent.on('close', () => {
      if (signal.aborted) fail(signal.reason);
      else if (reply) settle(reply);
      else fail(new Error(`The drill could not be set up: ${complaint || 'its agent ended without a word'}`));
    });
  });
}
