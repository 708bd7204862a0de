import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import type { SkippedFile } from '../../shared/team.ts';
import { FileCache } from './file-cache.ts';
import { POLICY_FILE, type Policy, readPolicy } from './policy.ts';
import { REPORT, type Report, reportSchema } from './report/format.ts';
import { union } from './report/history.ts';
import { readLastSignOff, type SignOff } from './sign-off.ts';
import { folderError, type Loaded, readStoredFile } from './stored-file.ts';

const MOST_REPORTS = 5000;

/** All that a review is made from. */
export interface TeamFolder {
  /** Null for this machine alone. */
  path: string | null;
  reports: Report[];
  policy: Loaded<Policy> | null;
  signOff: SignOff | null;
  skipped: SkippedFile[];
}

export interface FolderCache {
  reports: FileCache<Report>;
  signOff: FileCache<SignOff>;
}

export function emptyCache(): FolderCache {
  return { reports: new FileCache(), signOff: new FileCache() };
}

/** Throws only when the folder itself cannot be read. A bad file is named in `skipped`. */
export async function readTeamFolder(path: string, cache = emptyCache()): Promise<TeamFolder> {
  const names = await readdir(path).catch((error) => Promise.reject(folderError('read', path, error)));
  const policyFile = names.find((name) => name.toLowerCase() === POLICY_FILE);
  const files = names.filter((name) => /^[^.].*\.json$/is.test(name) && name !== policyFile).sort();
  if (files.length > MOST_REPORTS) {
    throw new Error(`${path} holds ${files.length} JSON files, and a review reads at most ${MOST_REPORTS}.`);
  }
  const loaded = await cache.reports.read(
    files.map((file) => join(path, file)),
    readReport,
  );
  const { reports, skipped } = newestOfEachMachine(files.map((file, index) => [file, loaded[index] as Loaded<Report>]));
  const misnamed = policyFile ? [] : names.filter((name) => /^policy\./i.test(name) && !files.includes(name));
  for (const file of misnamed)
    skipped.push({ file, reason: `A policy must be named ${POLICY_FILE}.`, mayHideMachine: false });
  const last = await readLastSignOff(path, cache.signOff);
  return {
    path,
    reports,
    policy: policyFile ? readPolicy(join(path, policyFile)) : null,
    signOff: last.signOff,
    skipped: [...skipped, ...last.skipped],
  };
}

function readReport(path: string): Loaded<Report> {
  const loaded = readStoredFile(path, REPORT, reportSchema);
  const report = loaded.value;
  return report ? { value: { ...report, watched: union(report.watched), unguarded: union(report.unguarded) } } : loaded;
}

/** Sync tools leave conflicted copies. Of two equally new ones, the longer name is the copy. */
function newestOfEachMachine(results: [file: string, Loaded<Report>][]): Pick<TeamFolder, 'reports' | 'skipped'> {
  const newestFirst = results.toSorted(
    ([fileA, a], [fileB, b]) => (b.value?.writtenAt ?? 0) - (a.value?.writtenAt ?? 0) || fileA.length - fileB.length,
  );
  const usedFiles = new Map<string, string>();
  const reports: Report[] = [];
  const skipped: SkippedFile[] = [];
  for (const [file, loaded] of newestFirst) {
    if (!loaded.value) {
      skipped.push({ file, reason: loaded.problem, mayHideMachine: !loaded.foreign });
      continue;
    }
    const used = usedFiles.get(loaded.value.machine.id);
    if (used) {
      skipped.push({ file, reason: `It is a copy of ${used}, which is as new or newer.`, mayHideMachine: false });
      continue;
    }
    usedFiles.set(loaded.value.machine.id, file);
    reports.push(loaded.value);
  }
  return { reports, skipped };
}

/** The same review with no team: one report, no policy, and sign-offs kept in the data folder. */
export async function loneMachine(report: Report, dataFolder: string): Promise<TeamFolder> {
  return { path: null, reports: [report], policy: null, ...(await readLastSignOff(dataFolder)) };
}
