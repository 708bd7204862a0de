import type { ImportStatus } from '../../shared/notice.ts';
import { DAY, MINUTE, SECOND } from '../../shared/time.ts';
import { errorMessage } from '../../shared/wording.ts';
import { transcriptsFolder } from '../claude/machine.ts';
import { lastVersionIn } from '../claude/transcript-heads.ts';
import type { Monitor, Part, ProjectView } from '../guards/monitor.ts';
import { reopenUnattributed } from '../store/notice-attribution.ts';
import { keepDays, rewriteDatabase, setKeepDays } from '../store/notice-retention.ts';
import { readReport } from '../store/transcripts.ts';
import { coalesced, inTurn } from './coalesce.ts';
import { eraseStoredText } from './erase.ts';
import { pruneAll } from './importer.ts';
import { createReactions, runsUnasked } from './reactions.ts';
import { replayUnchecked, works } from './replay.ts';
import { projectOf } from './session.ts';
import { startTail } from './tail.ts';

export interface Transcripts extends Part {
  status(): ImportStatus;
  /** Of every watched project. It is right for a helper to fail open, so its calls do not count as unchecked. */
  guardIds(): string[];
  /** Replays unchecked calls of any age through those of the guards that work. False if none does. */
  replay(guardIds: string[]): Promise<boolean>;
  keepFor(days: number): Promise<void>;
  /** Returns how many notices had text. */
  erase(): Promise<number>;
}

/** Older calls are replayed only on request. */
const REPLAYED_UNASKED = 30 * DAY;

export function startTranscripts(monitor: Monitor): Transcripts {
  const { db, events } = monitor;
  const root = transcriptsFolder(monitor.machine);
  const stopper = new AbortController();
  const { signal } = stopper;
  let hasErased = false;
  const onError = (error: unknown): void => monitor.log(`Transcripts: ${errorMessage(error)}`);

  const tellPages = coalesced(() => events.emit('changed', 'notices'), { restMs: 200, signal, onError });
  const replayRecent = inTurn(
    async (id: string) => {
      const view = monitor.find(id);
      if (view && works(view) && runsUnasked(view))
        await replayUnchecked(monitor, id, Date.now() - REPLAYED_UNASKED, signal);
    },
    { restMs: SECOND, signal, onError },
  );
  const react = createReactions(monitor, signal, (guardIds) => {
    guardIds.forEach(replayRecent);
    tellPages();
  });
  const announce = sessionAnnouncer(monitor, root);
  const tail = startTail(
    monitor,
    root,
    {
      written: announce,
      stored(news) {
        react();
        if (news) tellPages();
      },
    },
    signal,
  );

  reopenUnattributed(db, null);
  events.on('assessed', (project, previous) => {
    for (const { id } of project.assessment.guards) replayRecent(id);
    if (!previous || hookNames(project) === hookNames(previous)) return;
    reopenUnattributed(db, project.folder);
    react();
  });
  events.on('woke', () => tail.sweep());

  return {
    status: () => ({ ...readReport(db, root), folder: root, progress: tail.progress(), keepDays: keepDays(db) }),
    guardIds: () => monitor.projects().flatMap(({ assessment }) => assessment.guards.map(({ id }) => id)),
    async replay(guardIds) {
      const working = guardIds.flatMap((id) => monitor.find(id) ?? []).filter(works);
      for (const { guard } of working) await replayUnchecked(monitor, guard.id, 0, signal);
      return working.length > 0;
    },
    async keepFor(days) {
      setKeepDays(db, days);
      await pruneAll(db);
      tail.sweep();
      tellPages();
    },
    async erase() {
      const erased = await eraseStoredText(db);
      hasErased = true;
      tellPages();
      return erased;
    },
    stop() {
      stopper.abort();
      if (hasErased) rewriteDatabase(db);
    },
  };
}

function hookNames({ inventory }: ProjectView): string {
  return JSON.stringify(
    inventory.subjects.map(({ hook }) => [hook.event, hook.command, hook.args, hook.statusMessage]),
  );
}

/** Tells the daemon where, and with which version, Claude Code is running: once a minute for each transcript. */
function sessionAnnouncer({ events }: Monitor, root: string): (file: string) => void {
  const announced = new Set<string>();
  let since = 0;
  return (file) => {
    if (Date.now() - since > MINUTE) {
      since = Date.now();
      announced.clear();
    }
    const last = announced.has(file) ? null : lastVersionIn(file);
    const folder = last && projectOf(root, file, null);
    if (!last || !folder) return;
    announced.add(file);
    events.emit('session', { folder, version: last.version, at: last.at ?? Date.now() });
  };
}
