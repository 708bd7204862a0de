import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { closeSync, openSync, readSync } from 'node:fs';
import { resolve } from 'node:path';
import { errorMessage } from '../../../shared/wording.ts';
import { statOf } from '../../claude/disk.ts';
import { findPrograms, isExecutable } from '../paths.ts';
import type { ProcessRequest, ProcessResult } from './protocol.ts';
import { endProcess } from './watchdog.ts';

/** Claude Code still reads a 20 MB answer. */
const MOST_OUTPUT_BYTES = 24 * 1024 * 1024;
const KEPT_OF_A_FLOOD = 4096;
/** How long Claude Code goes on reading after the hook itself has exited. */
const PIPE_GRACE_MS = 500;

const groups = new Set<number>();

/** Runs a hook as Claude Code does: leading its own process group, with sockets for stdio. */
export async function runProcess(request: ProcessRequest): Promise<ProcessResult> {
  try {
    refuseWithoutInterpreter(request);
    const child = spawn(request.file, request.args, { cwd: request.cwd, env: request.env, detached: true });
    return await collect(child, request);
  } catch (error) {
    const nothing = { exitCode: null, stdout: '', pipeHeld: false, durationMs: 0, cutShort: null };
    return { ...nothing, ending: 'cannot-start', stderr: errorMessage(error) };
  }
}

export function endAllProcesses(): void {
  for (const group of groups) endGroup(group);
}

function collect(child: ChildProcessWithoutNullStreams, request: ProcessRequest): Promise<ProcessResult> {
  const started = performance.now();
  const output = { stdout: [] as Buffer[], stderr: [] as Buffer[] };
  let bytes = 0;
  let exit: Pick<ProcessResult, 'exitCode' | 'durationMs'> | undefined;
  if (child.pid) groups.add(child.pid);

  return new Promise((settle, fail) => {
    const finish = (cutShort: ProcessResult['cutShort'] = null): void => {
      clearTimeout(timer);
      child.removeAllListeners('close').removeAllListeners('exit');
      const text = (chunks: Buffer[]): string =>
        Buffer.concat(chunks, cutShort ? Math.min(KEPT_OF_A_FLOOD, chunks[0]?.length ?? 0) : undefined).toString();
      settle({
        ending: exit ? 'exited' : 'timeout',
        exitCode: exit?.exitCode ?? null,
        stdout: text(output.stdout),
        stderr: text(output.stderr),
        pipeHeld: exit !== undefined && !(child.stdout.readableEnded && child.stderr.readableEnded),
        durationMs: exit?.durationMs ?? performance.now() - started,
        cutShort,
      });
      if (child.pid) endGroup(child.pid);
      for (const stream of child.stdio) stream?.destroy();
    };
    let timer = setTimeout(finish, request.deadlineMs);

    for (const name of ['stdout', 'stderr'] as const) {
      child[name].on('data', (chunk: Buffer) => {
        output[name].push(chunk);
        bytes += chunk.length;
        if (bytes > MOST_OUTPUT_BYTES) finish('output');
      });
    }
    child.on('error', (error) => {
      clearTimeout(timer);
      fail(error);
    });
    child.on('exit', (code) => {
      exit = { exitCode: code ?? 1, durationMs: performance.now() - started };
      clearTimeout(timer);
      timer = setTimeout(finish, PIPE_GRACE_MS);
    });
    child.on('close', () => finish());
    // A hook need not read its input.
    child.stdin.on('error', () => {}).end(request.stdin);
  });
}

function endGroup(group: number): void {
  if (groups.delete(group)) endProcess(-group);
}

/** Node would hand a script with no `#!` line to sh. Claude Code does not. */
function refuseWithoutInterpreter({ file, env, cwd }: ProcessRequest): void {
  const path = file.includes('/') ? resolve(cwd, file) : findPrograms(file, env.PATH ?? '', cwd)[0];
  if (!path || !statOf(path)?.isFile() || !isExecutable(path)) return;
  const head = Buffer.alloc(64, ' ');
  const descriptor = openSync(path, 'r');
  readSync(descriptor, head);
  closeSync(descriptor);
  const isBinary = head.includes(0);
  if (!isBinary && head.toString('latin1', 0, 2) !== '#!') throw new Error(`spawn ${file} ENOEXEC`);
}
