import { rmSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Status, Summary } from '../../shared/status.ts';
import { MINUTE } from '../../shared/time.ts';
import { readRegularFile } from '../claude/files.ts';

/** How the commands reach the running daemon. The secret lasts for one run. */
export interface Contact {
  pid: number;
  address: string;
  secret: string;
}

const WAIT_FOR_LOADING = MINUTE;

export class NoDaemon extends Error {
  constructor() {
    super('The daemon is not running, so nothing is watching your guards. Start it with `guardwatch`.');
  }
}

export function publishContact(dataFolder: string, contact: Contact): void {
  withdrawContact(dataFolder);
  writeFileSync(contactFile(dataFolder), JSON.stringify(contact), { mode: 0o600, flag: 'wx' });
}

export function withdrawContact(dataFolder: string): void {
  rmSync(contactFile(dataFolder), { force: true });
}

/** Throws `NoDaemon` unless the file names a live process of this user: after `kill -9`, anyone may have the port. */
export function readContact(dataFolder: string): Contact {
  try {
    const contact: Contact = JSON.parse(String(readRegularFile(contactFile(dataFolder), 4096).bytes));
    process.kill(contact.pid, 0);
    return contact;
  } catch {
    throw new NoDaemon();
  }
}

/** A GET, or with a body a POST. `fetch` would take longer to load than a status line may take in all. */
export function askDaemon<Answer>(contact: Contact, path: string, body?: object, timeoutMs = 15_000): Promise<Answer> {
  const headers = { authorization: `Bearer ${contact.secret}`, ...(body && { 'content-type': 'application/json' }) };
  const options = { method: body ? 'POST' : 'GET', headers, agent: false, timeout: timeoutMs };
  return new Promise((resolve, reject) => {
    const outgoing = request(contact.address + path, options, async (response) => {
      const answer = await json(response).catch(() => undefined);
      if (answer === undefined || response.statusCode === 401) reject(new NoDaemon());
      else if (response.statusCode === 200) resolve(answer as Answer);
      else reject(new Error((answer as { message: string }).message));
    });
    outgoing.on('timeout', () => {
      reject(new Error(`The daemon (process ${contact.pid}) does not answer.`));
      outgoing.destroy();
    });
    outgoing.on('error', () => reject(new NoDaemon()));
    outgoing.end(body && JSON.stringify(body));
  });
}

/** Waits until the daemon has read every project: a status that lacks some could pass for a healthy one. */
export async function wholeStatus(contact: Contact): Promise<Status> {
  for (const deadline = Date.now() + WAIT_FOR_LOADING; Date.now() < deadline; await sleep(200)) {
    if (!(await askDaemon<Summary>(contact, '/api/summary')).loading) return askDaemon(contact, '/api/status');
  }
  throw new Error('The daemon is still reading your projects. Try again in a moment.');
}

function contactFile(dataFolder: string): string {
  return join(dataFolder, 'daemon.json');
}
