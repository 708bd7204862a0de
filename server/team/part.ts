import { readdir } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import type { TeamSettings } from '../../shared/team.ts';
import { HOUR } from '../../shared/time.ts';
import type { Monitor, Part, ProjectView } from '../guards/monitor.ts';
import { identityNamed } from './identity.ts';
import { startMetrics } from './metrics/pusher.ts';
import { startPublisher } from './publisher.ts';
import { buildReport, type ReportSource } from './report/build.ts';
import { describeProject } from './report/describe.ts';
import type { Report } from './report/format.ts';
import { chooseReviewFolder, metricsAreOn, sharedFolder, storedSettings, switchMetrics } from './sharing.ts';
import { folderError } from './stored-file.ts';
import { startViewer, type Viewer } from './viewer.ts';

/** One cause changes several projects and opens an incident; they go out together. */
const GATHER_CHANGES_FOR = 200;

export interface Team extends Part {
  viewer: Viewer;
  settings(): TeamSettings;
  /** The report as it would be shared now. */
  preview(name?: string): Promise<Report>;
  share(folder: string, name?: string): Promise<Report>;
  stopSharing(): Promise<string | null>;
  chooseReviewFolder(folder: string | null): Promise<void>;
  switchMetrics(on: boolean): void;
}

export function startTeam(monitor: Monitor): Team {
  const { db, events } = monitor;
  const source: ReportSource = { db, projects: allProjects, identities: new Map() };
  const publisher = startPublisher(monitor, source);
  const metrics = startMetrics(monitor, source);
  const viewer = startViewer(monitor, source);
  const remotesExpire = setInterval(() => source.identities.clear(), HOUR).unref();

  /** A report made while the daemon is still reading projects would show the rest as gone. */
  async function allProjects(): Promise<ProjectView[]> {
    while (monitor.loading) await sleep(50);
    return monitor.projects();
  }

  function changed(): void {
    if (sharedFolder(db)) publisher.writeWithin(GATHER_CHANGES_FOR);
    else events.emit('changed', 'team');
    if (metricsAreOn(db)) metrics.pushWithin(GATHER_CHANGES_FOR);
  }

  events.on('assessed', (project, previous) => {
    const [now, before] = [project, previous].map((view) => view && JSON.stringify(describeProject(view)));
    if (now !== before) changed();
  });
  events.on('dropped', changed);
  events.on('settled', changed);
  events.on('woke', changed);
  events.on('changed', (topic) => topic === 'incidents' && changed());

  return {
    viewer,
    settings: () => storedSettings(db, publisher.delivery(), metrics.delivery()),
    preview: async (name) => buildReport(source, identityNamed(db, name)),
    share: publisher.share,
    stopSharing: publisher.stopSharing,
    async chooseReviewFolder(folder) {
      if (folder) await readdir(folder).catch((error) => Promise.reject(folderError('read', folder, error)));
      chooseReviewFolder(db, folder);
      events.emit('changed', 'team');
    },
    switchMetrics(on) {
      switchMetrics(db, on);
      metrics.pushWithin(0);
    },
    stop() {
      clearInterval(remotesExpire);
      for (const piece of [publisher, metrics, viewer]) piece.stop();
    },
  };
}
