import { access, constants } from 'node:fs/promises';
import type { Delivery } from '../../shared/team.ts';
import { HOUR, MINUTE, SECOND } from '../../shared/time.ts';
import { errorMessage } from '../../shared/wording.ts';
import type { Monitor } from '../guards/monitor.ts';
import { machineIdentity } from './identity.ts';
import { repeat } from './repeater.ts';
import { buildReport, type ReportSource } from './report/build.ts';
import { writeReport } from './report/file.ts';
import type { Report } from './report/format.ts';
import { NOTHING_SENT, sharedFolder, startSharing, stopSharing } from './sharing.ts';
import { folderError } from './stored-file.ts';

const RETRY_AFTER = 5 * SECOND;
/** While a guard is failing, its time unguarded and its unchecked calls keep growing. */
const WHILE_FAILING_EVERY = 5 * MINUTE;

/** Keeps this machine's report in the shared folder current. */
export interface Publisher {
  writeWithin(ms: number): void;
  share(folder: string, name?: string): Promise<Report>;
  stopSharing(): Promise<string | null>;
  delivery(): Delivery;
  stop(): void;
}

export function startPublisher(monitor: Monitor, source: ReportSource): Publisher {
  const { db } = monitor;
  let delivery = NOTHING_SENT;
  const repeater = repeat(publish);

  function record(next: Delivery): void {
    if (next.problem === delivery.problem && next.succeededAt === delivery.succeededAt) return;
    delivery = next;
    monitor.warn('team-report', next.problem && `${next.problem} The team's report is not current. Trying again.`);
    monitor.events.emit('changed', 'team');
  }

  /** Returns the time until the next report is due. */
  function written(report: Report): number {
    record({ succeededAt: report.writtenAt, problem: null });
    const failing = report.projects.some(({ guards }) => guards.some((guard) => guard.state === 'unguarded'));
    return failing ? WHILE_FAILING_EVERY : HOUR;
  }

  async function publish(): Promise<number | null> {
    try {
      const folder = sharedFolder(db);
      if (!folder) return null;
      // Looked at first, so that retries cost nothing while a drive is away.
      await access(folder, constants.W_OK).catch((error) => Promise.reject(folderError('write to', folder, error)));
      const report = await buildReport(source, machineIdentity(db));
      await writeReport(folder, report);
      return written(report);
    } catch (error) {
      record({ ...delivery, problem: errorMessage(error) });
      return RETRY_AFTER;
    }
  }

  return {
    writeWithin: repeater.within,
    share: (folder, name) =>
      repeater.between(async () => {
        const report = await startSharing(source, folder, name);
        repeater.within(written(report));
        return report;
      }),
    stopSharing: () => repeater.between(() => stopSharing(db).finally(() => record(NOTHING_SENT))),
    delivery: () => delivery,
    stop: repeater.stop,
  };
}
