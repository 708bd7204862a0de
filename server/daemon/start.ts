import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { IN_USE_FOR, MINUTE } from '../../shared/time.ts';
import { errorMessage } from '../../shared/wording.ts';
import type { Machine } from '../claude/types.ts';
import type { Monitor } from '../guards/monitor.ts';
import { Access } from '../http/access.ts';
import { buildApp } from '../http/app.ts';
import { createSandbox } from '../probe/sandbox.ts';
import { type Db, isDamage, lockDataFolder, openDatabase, replaceDatabase, SET_ASIDE } from '../store/database.ts';
import { getPreference } from '../store/preferences.ts';
import { type Contact, publishContact, withdrawContact } from './contact.ts';
import { Driver } from './driver.ts';
import { startParts } from './parts.ts';

export interface DaemonOptions {
  machine: Machine;
  dataFolder: string;
  /** Real paths of the named projects. */
  projects: string[];
  /** 0 picks a free one. */
  port: number;
  demo: boolean;
  /** Set the database aside, as the last run found it damaged. */
  afterDamage?: boolean;
}

export interface Daemon {
  monitor: Monitor;
  contact: Contact;
  /** Resolves if the database turns out to be damaged. The daemon must then be started again. */
  damaged: Promise<void>;
  stop(): Promise<void>;
}

/** Null if another daemon has this data folder. */
export async function startDaemon(options: DaemonOptions): Promise<Daemon | null> {
  const unlock = lockDataFolder(options.dataFolder);
  if (!unlock) return null;
  const undo: (() => unknown)[] = [unlock];
  const stop = async (): Promise<void> => {
    for (const step of undo.splice(0).reverse()) await Promise.resolve().then(step).catch(complain);
  };
  try {
    return { ...(await assemble(options, undo)), stop };
  } catch (error) {
    await stop();
    if (isDamage(error) && !options.afterDamage) return startDaemon({ ...options, afterDamage: true });
    throw error;
  }
}

async function assemble(options: DaemonOptions, undo: (() => unknown)[]): Promise<Omit<Daemon, 'stop'>> {
  const { machine, dataFolder, demo } = options;
  withdrawContact(dataFolder);
  const db = (options.afterDamage ? replaceDatabase : openDatabase)(dataFolder);
  undo.push(() => db.close());
  const sandbox = createSandbox(dataFolder);
  sandbox.status().catch(complain);

  const server = createServer({ keepAliveTimeout: MINUTE });
  const address = await listen(server, options.port);
  undo.push(() => server.close().closeAllConnections());

  let onDamage = (): void => {};
  const damaged = new Promise<void>((resolve) => {
    onDamage = resolve;
  });
  const monitor = new Driver({ db, dataFolder, machine, sandbox, address, demo, onDamage });
  const parts = startParts(monitor);
  undo.push(
    () => Promise.all(Object.values(parts).map((part) => part.stop())),
    () => monitor.stop(),
  );
  const access = new Access(db);
  const app = buildApp(server, access, { ...parts, monitor });
  monitor.log(`Started at ${address}.`);
  monitor.warn('set aside', setAsideWarning(db));
  await app.ready();
  await monitor.start(options.projects);

  const contact = { pid: process.pid, address, secret: access.secret };
  publishContact(dataFolder, contact);
  undo.push(() => withdrawContact(dataFolder));
  return { monitor, contact, damaged };
}

async function listen(server: Server, port: number): Promise<string> {
  try {
    await once(server.listen(port, '127.0.0.1'), 'listening');
  } catch (error) {
    const taken = (error as NodeJS.ErrnoException).code === 'EADDRINUSE';
    const cause = taken ? 'is already in use by another program' : `cannot be used (${errorMessage(error)})`;
    throw new Error(`Port ${port} ${cause}. Choose another with --port.`);
  }
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

function setAsideWarning(db: Db): string | null {
  const aside = getPreference<{ file: string; at: number }>(db, SET_ASIDE);
  if (!aside || aside.at < Date.now() - IN_USE_FOR) return null;
  return `The database was damaged, so history starts afresh and alert channels must be set up again. The old one is kept as ${aside.file}.`;
}

function complain(error: unknown): void {
  console.error(`guardwatch: ${errorMessage(error)}`);
}
