import { existsSync, realpathSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import type { TeamSettings } from '../../shared/team.ts';
import { MINUTE, SECOND } from '../../shared/time.ts';
import { discoverProjects } from '../claude/projects.ts';
import { askDaemon, type Contact, NoDaemon, readContact, wholeStatus } from '../daemon/contact.ts';
import { dataFolder } from '../store/data-folder.ts';
import { type Db, openDatabase } from '../store/database.ts';
import { listProjects } from '../store/projects.ts';
import { identityNamed } from '../team/identity.ts';
import { buildReport, type ReportSource } from '../team/report/build.ts';
import type { AssessedProject } from '../team/report/describe.ts';
import type { Report } from '../team/report/format.ts';
import { startSharing, stopSharing, storedSettings, switchMetrics } from '../team/sharing.ts';
import { type LaunchOptions, machineFrom } from './launch-options.ts';

/** After this, guards that are still being probed are reported as not proven, until the daemon's next report. */
const WAIT_FOR_PROBES = 20 * SECOND;

/** This machine's side of a team: done by the daemon if one runs, and else by the command itself. */
export interface ThisMachine {
  hasDaemon: boolean;
  settings(): Promise<TeamSettings>;
  preview(name?: string): Promise<Report>;
  share(folder: string, name?: string): Promise<Report>;
  stopSharing(): Promise<string | null>;
  switchMetrics(on: boolean): Promise<unknown>;
}

export async function thisMachine(options: LaunchOptions): Promise<ThisMachine> {
  const named = [...new Set([...(options.project ?? []), realpathSync(process.cwd())])];
  try {
    const contact = readContact(dataFolder());
    await askDaemon(contact, '/api/team/settings');
    return throughDaemon(contact, named);
  } catch (error) {
    if (error instanceof NoDaemon) return byItself(options, named);
    throw error;
  }
}

function throughDaemon(contact: Contact, named: string[]): ThisMachine {
  const ask = <Answer>(path: string, body?: object): Promise<Answer> => askDaemon(contact, `/api${path}`, body, MINUTE);

  async function askForReport(path: string, body?: object): Promise<Report> {
    await ask('/projects/name', { folders: named });
    for (const deadline = Date.now() + WAIT_FOR_PROBES; Date.now() < deadline; await sleep(200)) {
      if (!(await wholeStatus(contact)).guards.some((guard) => guard.probing)) break;
    }
    return ask(path, body);
  }

  return {
    hasDaemon: true,
    settings: () => ask('/team/settings'),
    preview: (name) => askForReport(`/team/preview?${new URLSearchParams(name === undefined ? {} : { name })}`),
    share: (folder, name) => askForReport('/team/share', { folder, name }),
    stopSharing: async () => (await ask<{ removed: string | null }>('/team/stop', {})).removed,
    switchMetrics: (on) => ask('/team/metrics', { on }),
  };
}

function byItself(options: LaunchOptions, named: string[]): ThisMachine {
  const db = openDatabase(dataFolder());
  const source: ReportSource = { db, projects: () => assessEverything(db, options, named), identities: new Map() };
  return {
    hasDaemon: false,
    settings: async () => storedSettings(db),
    preview: async (name) => buildReport(source, identityNamed(db, name)),
    share: (folder, name) => startSharing(source, folder, name),
    stopSharing: () => stopSharing(db),
    switchMetrics: async (on) => switchMetrics(db, on),
  };
}

async function assessEverything(db: Db, options: LaunchOptions, named: string[]): Promise<AssessedProject[]> {
  const [{ assessOnce }, { createSandbox }] = await Promise.all([
    import('../guards/assess-once.ts'),
    import('../probe/sandbox.ts'),
  ]);
  const machine = machineFrom(options);
  const remembered = listProjects(db);
  const known = [...remembered, ...discoverProjects(machine)].map(({ folder }) => folder);
  const ignored = new Set(remembered.filter((project) => project.ignored).map(({ folder }) => folder));
  const folders = [...new Set([...named, ...known])].filter((folder) => !ignored.has(folder) && existsSync(folder));
  return assessOnce({ db, sandbox: createSandbox(dataFolder()) }, machine, folders, { probe: true });
}
