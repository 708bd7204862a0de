import { type FSWatcher, watch } from 'node:fs';
import { access } from 'node:fs/promises';
import { isDeepStrictEqual } from 'node:util';
import type { Span } from '../../shared/status.ts';
import type { ExportFormat, TeamView } from '../../shared/team.ts';
import { SECOND } from '../../shared/time.ts';
import { errorMessage } from '../../shared/wording.ts';
import type { Monitor } from '../guards/monitor.ts';
import { EXPORTS } from './export/formats.ts';
import { emptyCache, loneMachine, readTeamFolder, type TeamFolder } from './folder.ts';
import { machineIdentity } from './identity.ts';
import { repeat } from './repeater.ts';
import { buildReport, type ReportSource } from './report/build.ts';
import type { Report } from './report/format.ts';
import { timelinesOf } from './report/history.ts';
import { reviewTeam } from './review/review.ts';
import { chosenReviewFolder, sharedFolder } from './sharing.ts';
import { writeSignOff } from './sign-off.ts';

/** Network drives send no events, and reports age by themselves. */
const LOOK_AGAIN_AFTER = 10 * SECOND;
const RETRY_AFTER = 2 * SECOND;
const GATHER_EVENTS_FOR = 100;
/** A large team's review is costly, and with no new report it only ages. */
const REVIEW_AGAIN_AFTER = 30 * SECOND;
const FORGET_AFTER = 60 * SECOND;

/** What the Team page shows. It watches the folder, and holds its reports, only while a page keeps asking. */
export interface Viewer {
  export(format: ExportFormat, days: number): Promise<string>;
  /** A `TeamView`, as JSON. */
  view(days: number): Promise<Buffer>;
  /** The spans of some of a machine's guards, by id; undefined if it has no report. */
  timelines(machineId: string, guardIds: string[]): Promise<Record<string, Span[]> | undefined>;
  signOff(note: string): Promise<void>;
  stop(): void;
}

export function startViewer(monitor: Monitor, source: ReportSource): Viewer {
  const { db, dataFolder } = monitor;
  let cache = emptyCache();
  /** This machine's own report, until the next news. */
  let own: Promise<Report> | undefined;
  let shown: { folder: TeamFolder; days: number; at: number; json: Buffer } | undefined;
  let watcher: FSWatcher | undefined;
  const nudge = repeat(async () => {
    // Ready before the pages are told to fetch it. They learn of any trouble when they do.
    if (shown?.folder.path) await prepare(shown.folder.path, shown.days).catch(() => {});
    monitor.events.emit('changed', 'team');
    return null;
  });
  const idle = setTimeout(forget, FORGET_AFTER).unref();

  monitor.events.on('changed', (topic) => {
    if (topic === 'team') own = undefined;
  });

  function forget(): void {
    watcher?.close();
    cache = emptyCache();
    own = shown = undefined;
  }

  /** Watched afresh each time, because the folder may have been replaced. */
  async function follow(path: string): Promise<void> {
    await access(path);
    const earlier = watcher;
    watcher = watch(path, { persistent: false }, () => nudge.within(GATHER_EVENTS_FOR)).on('error', () => {});
    earlier?.close();
  }

  async function read(): Promise<TeamFolder> {
    idle.refresh();
    nudge.within(LOOK_AGAIN_AFTER);
    const path = chosenReviewFolder(db) ?? sharedFolder(db);
    if (!path) {
      own ??= buildReport(source, machineIdentity(db));
      return loneMachine(await own, dataFolder);
    }
    await follow(path).catch(() => {});
    return readTeamFolder(path, cache);
  }

  function reviewAsJson(folder: TeamFolder, days: number): Buffer {
    const at = Date.now();
    if (
      shown?.days !== days ||
      Math.abs(at - shown.at) > REVIEW_AGAIN_AFTER ||
      !isDeepStrictEqual(folder, shown.folder)
    )
      shown = { folder, days, at, json: asJson({ review: reviewTeam(folder, days, at), problem: null }) };
    return shown.json;
  }

  async function prepare(path: string, days: number): Promise<void> {
    const folder = await readTeamFolder(path, cache);
    if (shown) reviewAsJson(folder, days);
  }

  return {
    async export(format, days) {
      const folder = await read();
      return EXPORTS[format].render(reviewTeam(folder, days, Date.now()), folder.reports);
    },
    async view(days) {
      try {
        return reviewAsJson(await read(), days);
      } catch (error) {
        nudge.within(RETRY_AFTER);
        return asJson({ review: null, problem: errorMessage(error) });
      }
    },
    async timelines(machineId, guardIds) {
      const report = (await read()).reports.find(({ machine }) => machine.id === machineId);
      const spansOf = timelinesOf(report, 0);
      return report && Object.fromEntries(guardIds.map((id) => [id, spansOf(id)]));
    },
    async signOff(note) {
      const seen = reviewTeam(await read(), 1, Date.now());
      await writeSignOff(seen.folder ?? dataFolder, seen, machineIdentity(db).name, note);
      nudge.within(0);
    },
    stop() {
      nudge.stop();
      clearTimeout(idle);
      forget();
    },
  };
}

function asJson(view: TeamView): Buffer {
  return Buffer.from(JSON.stringify(view));
}
