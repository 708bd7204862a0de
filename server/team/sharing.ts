import { access, mkdir, realpath, rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import type { Delivery, TeamSettings } from '../../shared/team.ts';
import type { Db } from '../store/database.ts';
import { getPreference, removePreference, setPreference } from '../store/preferences.ts';
import { identityNamed, machineIdentity, renameMachine } from './identity.ts';
import { buildReport, type ReportSource } from './report/build.ts';
import { reportFile, writeReport } from './report/file.ts';
import type { Report } from './report/format.ts';
import { folderError } from './stored-file.ts';

export function sharedFolder(db: Db): string | null {
  return getPreference<string>(db, 'team.sharedFolder') ?? null;
}

/** The folder that the Team page shows instead of the shared one. */
export function chosenReviewFolder(db: Db): string | null {
  return getPreference<string>(db, 'team.reviewFolder') ?? null;
}

export function chooseReviewFolder(db: Db, folder: string | null): void {
  setPreference(db, 'team.reviewFolder', folder);
}

export function metricsAreOn(db: Db): boolean {
  return getPreference<boolean>(db, 'team.metrics') === true;
}

export function switchMetrics(db: Db, on: boolean): void {
  setPreference(db, 'team.metrics', on);
}

export const NOTHING_SENT: Delivery = { succeededAt: null, problem: null };

/** Only the daemon knows how its last report and its last push ended. */
export function storedSettings(db: Db, report = NOTHING_SENT, metrics = NOTHING_SENT): TeamSettings {
  const [machine, folder] = [machineIdentity(db), sharedFolder(db)];
  return {
    machineName: machine.name,
    sharing: folder === null ? null : { folder, file: reportFile(folder, machine), ...report },
    reviewFolder: chosenReviewFolder(db),
    metrics: metricsAreOn(db) ? metrics : null,
  };
}

/** Writes the first report, and only then keeps the setting. A report under an earlier name or folder is removed. */
export async function startSharing(source: ReportSource, folder: string, name?: string): Promise<Report> {
  const { db } = source;
  const identity = identityNamed(db, name);
  const earlier = ownReportFile(db);
  // The first machine of a team makes the folder, but a path with more than that missing is a mistake.
  await mkdir(folder).catch(
    (error) => error.code === 'EEXIST' || Promise.reject(folderError('write to', folder, error)),
  );
  const report = await buildReport(source, identity);
  await writeReport(folder, report);
  db.transaction(() => {
    setPreference(db, 'team.sharedFolder', folder);
    renameMachine(db, identity.name);
  });
  if (earlier && !(await isSameFile(earlier, reportFile(folder, identity)))) await rm(earlier).catch(() => {});
  return report;
}

/** Stops even when the report cannot be removed, and then says so by throwing. Returns the file, if there was one. */
export async function stopSharing(db: Db): Promise<string | null> {
  const file = ownReportFile(db);
  removePreference(db, 'team.sharedFolder');
  if (!file) return null;
  try {
    await access(dirname(file));
    await rm(file, { force: true });
  } catch {
    throw new Error(`Sharing has stopped, but the last report cannot be reached. Delete ${file} yourself.`);
  }
  return file;
}

function ownReportFile(db: Db): string | null {
  const folder = sharedFolder(db);
  return folder && reportFile(folder, machineIdentity(db));
}

/** Two paths may lead to one file, through a link. */
async function isSameFile(a: string, b: string): Promise<boolean> {
  return (await realpath(a).catch(() => a)) === (await realpath(b).catch(() => b));
}
