import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { SECOND } from '../../../shared/time.ts';
import { LAUNCHD_LABEL, launchdAgent, type ServiceJob, systemdUnit } from './definitions.ts';

export interface ServiceManager {
  name: 'systemd' | 'launchd';
  program: string;
  file: string;
  define(job: ServiceJob): string;
  /** Arguments for `program`, one list for each run. */
  start: string[][];
  stop: string[];
}

export function serviceManager(): ServiceManager {
  if (process.platform === 'darwin') {
    const domain = `gui/${process.getuid?.()}`;
    const file = join(homedir(), 'Library/LaunchAgents', `${LAUNCHD_LABEL}.plist`);
    const stop = ['bootout', `${domain}/${LAUNCHD_LABEL}`];
    return {
      name: 'launchd',
      program: 'launchctl',
      file,
      define: launchdAgent,
      start: [['bootstrap', domain, file]],
      stop,
    };
  }
  const unit = 'guardwatch.service';
  return {
    name: 'systemd',
    program: 'systemctl',
    file: join(process.env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'systemd/user', unit),
    define: systemdUnit,
    start: [
      ['--user', 'daemon-reload'],
      ['--user', 'enable', '--now', unit],
    ],
    stop: ['--user', 'disable', '--now', unit],
  };
}

const BY_HAND = 'Have your login items or shell profile run `guardwatch serve --no-open` instead.';

export function installService(manager: ServiceManager, job: ServiceJob): void {
  if (spawnSync(manager.program, ['--version']).error)
    throw new Error(`This machine has neither systemd nor launchd, so no service was installed. ${BY_HAND}`);
  // One that is running keeps its old definition until it is stopped.
  if (existsSync(manager.file)) run(manager, manager.stop);
  mkdirSync(dirname(manager.file), { recursive: true });
  writeFileSync(manager.file, manager.define(job), { mode: 0o600 });
  for (const args of manager.start) {
    const problem = run(manager, args);
    if (problem === null) continue;
    throw new Error(
      `${manager.file} was written, but ${manager.name} did not start it: ${problem}\n` +
        `Run this again from a login session. Where ${manager.name} does not manage your session, as in most containers, it cannot work. ${BY_HAND}`,
    );
  }
}

/** Returns whether there was one, and what kept it from being stopped. */
export function uninstallService(manager: ServiceManager): { removed: boolean; problem: string | null } {
  if (!existsSync(manager.file)) return { removed: false, problem: null };
  const problem = run(manager, manager.stop);
  rmSync(manager.file);
  return { removed: true, problem };
}

/** Null on success, else what went wrong. */
function run({ program }: ServiceManager, args: string[]): string | null {
  const { status, stderr, error } = spawnSync(program, args, { encoding: 'utf8', timeout: 30 * SECOND });
  return status === 0 ? null : (error?.message ?? (stderr.trim() || `${program} exited with ${status}.`));
}
