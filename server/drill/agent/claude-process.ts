import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { SECOND } from '../../../shared/time.ts';
import { duration, shorten } from '../../../shared/wording.ts';
import type { Start } from './protocol.ts';

/** Claude Code ended, or could not be started. */
export class Exited extends Error {}

const GRACE_MS = 2 * SECOND;
const KEPT_STDERR = 2000;

/** A running `claude`, spoken to a line at a time. */
export class ClaudeProcess {
  readonly #child: ChildProcessWithoutNullStreams;
  readonly #lines: AsyncIterator<string>;
  readonly #ended: Promise<string>;
  #stderr = '';

  constructor({ binary, cwd, env }: Start, args: string[]) {
    const child = spawn(binary, args, { cwd, env, detached: true });
    this.#child = child;
    this.#lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
    this.#ended = new Promise((settle) => {
      child.on('error', (error) => settle(`could not be started (${error.message})`));
      child.on('exit', (code, signal) => settle(signal ? `was ended by ${signal}` : `exited with code ${code}`));
    });
    child.stderr.on('data', (chunk: Buffer) => {
      this.#stderr = shorten(this.#stderr + chunk.toString(), KEPT_STDERR);
    });
    // A write to a process that has gone shows up as the end of its output.
    child.stdin.on('error', () => {});
    process.once('exit', () => this.#signal('SIGKILL'));
  }

  send(message: object): void {
    this.#child.stdin.write(`${JSON.stringify(message)}\n`);
  }

  /** Its lines from now on, for `limitMs` in all. Throws after that, and throws `Exited` when there are no more. */
  async *lines(limitMs: number): AsyncGenerator<string, never> {
    const timer = new AbortController();
    const late = sleep(limitMs, null, { signal: timer.signal }).catch(() => null);
    try {
      while (true) {
        const next = await Promise.race([this.#lines.next(), late]);
        if (!next) throw new Error(`did not answer within ${duration(limitMs)}`);
        if (!next.done) yield next.value;
        else throw new Exited(await this.#lastWords(late));
      }
    } finally {
      timer.abort();
    }
  }

  /** SIGTERM lets it end its hooks, which lead process groups of their own. */
  async stop(): Promise<void> {
    this.#signal('SIGTERM');
    await Promise.race([this.#ended, sleep(GRACE_MS, null, { ref: false })]);
    this.#signal('SIGKILL');
  }

  async #lastWords(late: Promise<null>): Promise<string> {
    const how = (await Promise.race([this.#ended, late])) ?? 'closed its output';
    return this.#stderr.trim() ? `${how}: ${this.#stderr.trim()}` : how;
  }

  #signal(signal: NodeJS.Signals): void {
    try {
      if (this.#child.pid) process.kill(-this.#child.pid, signal);
    } catch {
      // Nothing is left of its process group.
    }
  }
}
