import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Status } from '../../shared/status.ts';
import type { World } from './world.ts';

export type Daemon = Awaited<ReturnType<typeof startDaemon>>;

/** Runs the built `guardwatch serve` on a free port. Call `stop()` when done. */
export async function startDaemon(world: World, args: string[] = [], options: Parameters<World['start']>[1] = {}) {
  const child = world.start(['serve', '--port', '0', '--no-open', ...args], options);
  const endChild = () => child.kill('SIGKILL');
  process.once('exit', endChild);
  const closed = once(child, 'close').finally(() => process.off('exit', endChild));
  let output = '';
  const address = await new Promise<string>((resolve, reject) => {
    child.stderr.on('data', (chunk) => (output += chunk));
    child.stdout.on('data', (chunk) => {
      output += chunk;
      const found = /(http:\/\/127\.0\.0\.1:\d+)\s/.exec(output);
      if (found) resolve(found[1]);
    });
    closed.then(([code]) => reject(new Error(`guardwatch serve exited ${code}: ${output}`)));
  });
  const dataFolder = options.env?.GUARDWATCH_DATA_DIR ?? world.dataFolder;
  const { secret } = JSON.parse(readFileSync(join(dataFolder, 'daemon.json'), 'utf8'));

  /** The raw response to a request that carries the CLI's secret; a POST if there is a body. */
  function request(path: string, body?: unknown) {
    const headers = { authorization: `Bearer ${secret}` };
    if (body === undefined) return fetch(address + path, { headers });
    const json = { ...headers, 'content-type': 'application/json' };
    return fetch(address + path, { method: 'POST', headers: json, body: JSON.stringify(body) });
  }

  /** The parsed answer. Rejects with the status code and the message unless it is a success. */
  async function call(path: string, body?: unknown) {
    const response = await request(path, body);
    const text = await response.text();
    if (!response.ok) throw new Error(`${response.status} from ${path}: ${text}`);
    return text ? JSON.parse(text) : undefined;
  }

  const status = (): Promise<Status> => call('/api/status');

  /** The first status that passes the check. */
  async function until(check: (status: Status) => unknown, timeoutMs = 45_000) {
    for (const deadline = Date.now() + timeoutMs; ; await sleep(30)) {
      const now = await status();
      if (check(now)) return now;
      if (Date.now() < deadline) continue;
      const guards = now.guards.slice(0, 20).map(({ name, state, reason }) => `${name}: ${state}. ${reason}`);
      throw new Error([`Never true: ${check}`, ...guards, ...now.warnings, JSON.stringify(now.incidents)].join('\n'));
    }
  }

  async function kill(signal: NodeJS.Signals): Promise<number | null> {
    child.kill(signal);
    return (await closed)[0];
  }

  return {
    address,
    pid: child.pid as number,
    output: () => output,
    request,
    /** Paths start with `/api/`. */
    get: (path: string) => call(path),
    post: (path: string, body: unknown = {}) => call(path, body),
    status,
    until,
    /** The status once every project is read and no first probe is outstanding. */
    settled: (timeoutMs?: number) =>
      until((now) => !now.loading && ![...now.guards, ...now.helpers].some((guard) => guard.probing), timeoutMs),
    pairingLink: async () => `${address}/#${(await call('/api/pairing-code', {})).code}`,
    /** Resolves with the exit code once the process has gone. */
    kill,
    stop: () => kill('SIGTERM'),
  };
}
