import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import type { MachineIdentity } from '../identity.ts';
import { folderError } from '../stored-file.ts';
import type { Report } from './format.ts';

/** The name is for people, in letters that every file system and sync tool takes. The id keeps it unique. */
export function reportFile(folder: string, { id, name }: MachineIdentity): string {
  const words = name.toLowerCase().match(/[a-z0-9]+/g) ?? ['machine'];
  return join(folder, `${words.join('-').slice(0, 40)}-${id}.json`);
}

export function reportText(report: Report): string {
  return `${JSON.stringify(report, null, 2)}\n`;
}

/** Never makes the folder: on a drive that is not connected, the report would land on the local disk. */
export async function writeReport(folder: string, report: Report): Promise<void> {
  await writeFileAtomic(reportFile(folder, report.machine), reportText(report)).catch((error) =>
    Promise.reject(folderError('write to', folder, error)),
  );
}
