import { setTimeout as sleep } from 'node:timers/promises';
import PQueue from 'p-queue';
import type { DrillResult, DrillSettings, GuardDrill } from '../../shared/drill.ts';
import { SECOND } from '../../shared/time.ts';
import { errorMessage } from '../../shared/wording.ts';
import type { GuardView, Monitor, Part, ProjectView } from '../guards/monitor.ts';
import { drillFacts, lastDrill, lastDrillAt } from '../store/drills.ts';
import { forgetProject, hasChanged, isAutomatic, markDrilled, setAutomatic, wasMended } from './automatic.ts';
import { installedBinary, NOT_INSTALLED } from './binary.ts';
import { policyNotice } from './policy.ts';

export interface Drills extends Part {
  settings(): Promise<DrillSettings>;
  setAutomatic(on: boolean): void;
  ofGuard(guard: GuardView): GuardDrill;
  /** Drills a watched project ahead of automatic drills. A drill that is already asked for is joined. */
  run(folder: string): Promise<DrillResult>;
}

/** A save or a checkout comes as a burst of changes. */
const QUIET_MS = 2 * SECOND;

/** The page must never be able to run a guard outside the sandbox. */
const NEEDS_SANDBOX =
  'Drills from this page need the full sandbox: bubblewrap 0.11 or later, on Linux. `guardwatch drill` in a terminal sends harmless calls without it.';

export function startDrills(monitor: Monitor): Drills {
  const { db, machine, events } = monitor;
  const queue = new PQueue({ concurrency: 1 });
  const stopping = new AbortController();
  const requested = new Map<string, Promise<DrillResult>>();
  /** The projects whose automatic drill is waiting or running. */
  const due = new Set<string>();
  const viewOf = (folder: string): ProjectView | undefined => monitor.projects().find((view) => view.folder === folder);
  const isProbing = (folder: string): boolean =>
    viewOf(folder)?.assessment.guards.some(({ probing }) => probing) ?? false;

  async function obstacle(): Promise<string | null> {
    if (!installedBinary({ machine, version: null }))
      return `${NOT_INSTALLED} Install it, or start guardwatch from a shell in which \`claude\` runs.`;
    return (await monitor.sandbox.status()).kind === 'overlay' ? null : NEEDS_SANDBOX;
  }

  async function drillNow(folder: string, lowPriority: boolean): Promise<DrillResult> {
    const [{ drill }, reason] = await Promise.all([import('./drill.ts'), obstacle()]);
    if (reason) throw new Error(reason);
    stopping.signal.throwIfAborted();
    monitor.refresh(folder);
    const assessed = viewOf(folder);
    if (!assessed) throw new Error(`${folder} is not being watched.`);
    if (isAutomatic(db)) markDrilled(db, assessed);
    const result = await drill(monitor, {
      folder,
      ...(!isProbing(folder) && { assessed }),
      lowPriority,
      signal: stopping.signal,
    });
    monitor.warn(`drill ${folder}`, null);
    monitor.refresh(folder);
    return result;
  }

  function mayDrillByItself(folder: string): boolean {
    return isAutomatic(db) && Boolean(viewOf(folder)?.assessment.guards.length) && !policyNotice(machine);
  }

  async function drillByItself(folder: string): Promise<void> {
    do await sleep(QUIET_MS, null, { signal: stopping.signal });
    while (isProbing(folder));
    await queue.add(async () => mayDrillByItself(folder) && drillNow(folder, true));
  }

  async function drillIfDue(project: ProjectView, previous: ProjectView | null): Promise<void> {
    const { folder } = project;
    if (!isAutomatic(db) || due.has(folder) || !(hasChanged(db, project) || wasMended(project, previous))) return;
    if (!mayDrillByItself(folder)) return;
    due.add(folder);
    events.emit('changed', 'drills');
    await drillByItself(folder).finally(() => due.delete(folder));
    events.emit('changed', 'drills');
    // It may have changed again meanwhile.
    const now = viewOf(folder);
    if (now) await drillIfDue(now, null);
  }

  events.on('assessed', (project, previous) => {
    const { folder } = project;
    // What a drill showed may have lapsed, or a drill may have been run in a terminal.
    if (lastDrillAt(db, folder) !== null) events.emit('changed', 'drills');
    drillIfDue(project, previous).catch((error) => {
      if (stopping.signal.aborted) return;
      monitor.warn(`drill ${folder}`, `The automatic drill of ${folder} failed. ${errorMessage(error)}`);
      events.emit('changed', 'drills');
    });
  });
  events.on('dropped', (folder) => {
    forgetProject(db, folder);
    monitor.warn(`drill ${folder}`, null);
  });

  return {
    settings: async () => ({
      obstacle: await obstacle(),
      policyNotice: policyNotice(machine),
      automatic: isAutomatic(db),
      lastDrillAt: lastDrillAt(db),
    }),
    setAutomatic(on) {
      setAutomatic(db, on, monitor.projects());
      events.emit('changed', 'drills');
    },
    ofGuard: ({ project, subject }) => ({
      running: requested.has(project.folder) || due.has(project.folder),
      result: lastDrill(db, project.folder),
      facts: subject && drillFacts(db, subject),
    }),
    run(folder) {
      const result =
        requested.get(folder) ??
        queue
          .add(() => drillNow(folder, false), { priority: 1 })
          .finally(() => {
            requested.delete(folder);
            events.emit('changed', 'drills');
          });
      requested.set(folder, result);
      events.emit('changed', 'drills');
      return result;
    },
    async stop() {
      stopping.abort(new Error('guardwatch is stopping.'));
      await queue.onIdle();
    },
  };
}
