import { once } from 'node:events';
import { realpathSync } from 'node:fs';
import { parse } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import type { Command } from 'commander';
import { SECOND } from '../../shared/time.ts';
import { askDaemon, type Contact, readContact } from '../daemon/contact.ts';
import { writeLog } from '../daemon/log.ts';
import { type DaemonOptions, startDaemon } from '../daemon/start.ts';
import type { Monitor } from '../guards/monitor.ts';
import { dataFolder } from '../store/data-folder.ts';
import { addLaunchOptions, type LaunchOptions, machineFrom } from './launch-options.ts';
import { offerDashboard } from './open.ts';
import { parsePort } from './whole-number.ts';

export interface ServeOptions extends DaemonOptions {
  /** Open a browser. */
  open: boolean;
  onStart?(monitor: Monitor): void | Promise<void>;
}

const DEFAULT_PORT = 4817;
/** Left alone, V8 trades up to 50 MB for speed that a daemon which mostly waits has no use for. */
const SMALL_HEAP = ['--semi-space-growth-factor=1', '--optimize-for-size', '--no-opt'];
/** Once idle, it would collect up to three times, and only the first frees anything. */
const COLLECT_ONCE = process.version.startsWith('v20.') ? '--memory-reducer-single-gc' : '--memory-reducer-gc-count=1';
const STOP_WITHIN = 3 * SECOND;
const STARTS_WITHIN = 10 * SECOND;

export function define(command: Command): void {
  addLaunchOptions(addServeOptions(command)).action(
    async (options: LaunchOptions & { port: number; open: boolean }) => {
      const projects = [...new Set([...(options.project ?? []), ...currentFolder()])];
      const { port, open } = options;
      const settings = { machine: machineFrom(options), dataFolder: dataFolder(), projects, port, open, demo: false };
      // The project may be deleted, or its disk unmounted, while the daemon runs on.
      process.chdir('/');
      await serve(settings);
      // A probe or a delivery that is still under way must not hold up the exit.
      process.exit();
    },
  );
}

export function addServeOptions(command: Command, defaultPort = DEFAULT_PORT): Command {
  return command
    .option('--port <n>', 'the port on 127.0.0.1; 0 picks a free one', parsePort, defaultPort)
    .option('--no-open', 'print the link without opening a browser');
}

/** Runs the daemon, and resolves once a signal has stopped it. If one runs already, opens that. */
export async function serve(options: ServeOptions): Promise<void> {
  const signalled = Promise.race(['SIGINT', 'SIGTERM', 'SIGHUP'].map((signal) => once(process, signal)));
  for (const flag of [...SMALL_HEAP, COLLECT_ONCE]) setFlagsFromString(flag);
  const daemon = await startDaemon(options);
  if (!daemon) return joinRunning(options);
  // A watchman that dies of one part's slip protects nobody.
  const carryOn = (error: unknown): void => daemon.monitor.log(`Unexpected: ${(error as Error)?.stack ?? error}`);
  process.on('uncaughtException', carryOn);
  let damaged = false;
  try {
    await options.onStart?.(daemon.monitor);
    console.log(`guardwatch is watching your guards at ${daemon.contact.address}`);
    await offerDashboard(daemon.contact, options.dataFolder, options.open);
    damaged = await Promise.race([signalled.then(() => false), daemon.damaged.then(() => true)]);
  } finally {
    await Promise.race([daemon.stop(), sleep(STOP_WITHIN)]);
    process.off('uncaughtException', carryOn);
    writeLog(options.dataFolder, 'Stopped.');
  }
  if (damaged) await serve({ ...options, port: Number(new URL(daemon.contact.address).port), afterDamage: true });
}

async function joinRunning({ dataFolder, projects, open }: ServeOptions): Promise<void> {
  const contact = await awaitContact(dataFolder);
  await askDaemon(contact, '/api/projects/name', { folders: projects });
  console.log(`guardwatch is already running at ${contact.address} (process ${contact.pid}), with its own options.`);
  await offerDashboard(contact, dataFolder, open);
}

async function awaitContact(folder: string): Promise<Contact> {
  for (const deadline = Date.now() + STARTS_WITHIN; Date.now() < deadline; await sleep(50)) {
    try {
      return readContact(folder);
    } catch {
      // It has the lock, and is still starting.
    }
  }
  throw new Error(`Another daemon has the data folder ${folder}, but cannot be reached.`);
}

/** npm runs scripts in the package's folder. A service starts at the root, which is nobody's project. */
function currentFolder(): string[] {
  const underNpm = process.env.npm_package_name === 'guardwatch';
  const folder = realpathSync((underNpm && process.env.INIT_CWD) || process.cwd());
  return folder === parse(folder).root ? [] : [folder];
}
