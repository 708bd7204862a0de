import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { describeMachine } from '../../server/claude/machine.ts';
import { createWorld, type FileSpec } from '../support/world.ts';

export type Observed = 'ran' | 'stopped';

/** The format is described in docs/claude-code.md. */
export interface Case {
  name: string;
  about: string;
  files: Record<string, FileSpec | { text: string; encoding: 'utf-16le' | 'utf-16be' }>;
  project?: string;
  env?: Record<string, string>;
  server?: { status?: number; body?: string; headers?: Record<string, string>; delayMs?: number };
  call: { name: string; input: Record<string, unknown> };
  observed: Record<string, Observed>;
  interactive?: Observed;
  undecidable?: boolean;
  health?: 'broken' | 'locked-out' | 'healthy';
  cause?: string;
}

const CASES_FOLDER = join(import.meta.dirname, 'cases');

/** Named like `load/user-guard`. */
export function readCases(): Case[] {
  return readdirSync(CASES_FOLDER, { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.json'))
    .sort()
    .map((file) => ({ name: file.slice(0, -5), ...JSON.parse(readFileSync(join(CASES_FOLDER, file), 'utf8')) }));
}

export type CaseWorld = Awaited<ReturnType<typeof buildCase>>;

/** A world with the case's files, start folder, environment and endpoint. Close it to stop the endpoint. */
export async function buildCase(
  spec: Pick<Case, 'files' | 'project' | 'env' | 'server' | 'call'>,
  version = '2.1.358',
) {
  const endpoint = await startEndpoint(spec.server);
  const world = createWorld({}, version);
  const fill = <T>(value: T): T =>
    JSON.parse(world.expand(JSON.stringify(value)).replaceAll('$PORT', `${endpoint.port}`));
  for (const [name, file] of Object.entries(spec.files))
    world.write(name, Buffer.isBuffer(file) ? file : encode(fill(file)));
  Object.assign(world.env, fill(spec.env ?? {}));
  const { name, input } = fill(spec.call);
  return {
    ...world,
    project: world.path(spec.project ?? 'project'),
    machine: describeMachine(world.env, world.path('managed'), version),
    call: { tool: name, input },
    /** The loopback ports that its hooks may reach. */
    ports: spec.server ? [endpoint.port] : [],
    close: endpoint.close,
  };
}

function encode(file: Case['files'][string]): FileSpec {
  if (typeof file === 'string' || !('encoding' in file)) return file;
  const bytes = Buffer.from(file.text, 'utf16le');
  return file.encoding === 'utf-16be' ? bytes.swap16() : bytes;
}

async function startEndpoint(answer: Case['server']) {
  // Nothing listens on the discard port, whereas a port that was freed could go to another test.
  if (!answer) return { port: 9, close: () => {} };
  const server = createServer((request, response) => {
    request.resume();
    setTimeout(() => response.writeHead(answer.status ?? 200, answer.headers).end(answer.body), answer.delayMs).unref();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { port: (server.address() as AddressInfo).port, close: () => server.close().closeAllConnections() };
}
