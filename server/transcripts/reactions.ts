import { groupBy } from '../../shared/group-by.ts';
import { EFFECT_OF, type Notice } from '../../shared/notice.ts';
import { DAY, SECOND } from '../../shared/time.ts';
import { errorMessage } from '../../shared/wording.ts';
import { eventInfo } from '../claude/events.ts';
import type { GuardView, Monitor } from '../guards/monitor.ts';
import { offerCanary } from '../guards/offered.ts';
import { addPastSpans } from '../store/history.ts';
import { takeAttributed, takeSucceededGuards } from '../store/notice-attribution.ts';
import { noticeTimes } from '../store/notice-queries.ts';
import { attributeStored } from './attribute-stored.ts';
import { CAUSES } from './causes.ts';
import { coalesced, inTurn } from './coalesce.ts';
import { pace } from './pace.ts';
import { LONGEST_PAUSE, pastSpans } from './past-spans.ts';

const NOTICES_AT_ONCE = 200;

/** An http guard's server and a guard outside the sandbox feel every run, so they are run only when the user asks. */
export function runsUnasked({ guard }: GuardView): boolean {
  return guard.role === 'guard' && guard.type === 'command' && guard.probe?.sandboxed !== false;
}

/** Returns the function to call when notices may have been stored. It attributes them and acts on them. */
export function createReactions(
  monitor: Monitor,
  signal: AbortSignal,
  onNotices: (guardIds: string[]) => void,
): () => void {
  const { db, machine } = monitor;
  const onError = (error: unknown): void => monitor.log(`Could not act on new notices: ${errorMessage(error)}`);
  const probe = coalesced((id: string) => monitor.probe(id), { restMs: 5 * SECOND, signal, onError });
  const refresh = inTurn((folder: string) => monitor.refresh(folder), { restMs: 200, signal, onError });

  function reassess(guardId: string): void {
    const view = monitor.find(guardId);
    if (view?.guard.role === 'guard') refresh(view.project.folder);
  }

  function actOn(guardId: string, notices: Notice[]): void {
    const now = Date.now();
    const times = notices.map(({ at }) => at);
    const [first, last] = [Math.min(...times), Math.max(...times)];
    const view = monitor.find(guardId);
    if (last >= (view?.subject?.changedAt ?? 0)) reassess(guardId);
    if (view && runsUnasked(view) && now - last < DAY) probe(guardId);
    if (view?.guard.role === 'helper' || !eventInfo(notices[0]?.event ?? '')?.canBlock) return;
    for (const { cause, call } of notices) {
      if (cause === CAUSES.denied && call && Object.keys(call.input).length > 0) offerCanary(db, guardId, call);
    }
    if (notices.every(({ kind }) => EFFECT_OF[kind] === 'denied')) return;
    addPastSpans(db, guardId, pastSpans(noticeTimes(db, guardId, first - LONGEST_PAUSE, last + LONGEST_PAUSE), now));
  }

  /** One transaction, so that a notice is marked as done only together with what it leads to. */
  function actOnSome(): Notice[] {
    return db.transaction(() => {
      const notices = takeAttributed(db, NOTICES_AT_ONCE);
      for (const [id, own] of groupBy(notices, ({ guardId }) => guardId)) if (id) actOn(id, own);
      for (const id of takeSucceededGuards(db)) reassess(id);
      return notices;
    });
  }

  async function react(): Promise<void> {
    await attributeStored(db, machine, new Map(monitor.projects().map(({ folder, inventory }) => [folder, inventory])));
    while (!signal.aborted) {
      const notices = actOnSome();
      if (notices.length === 0) return;
      onNotices(notices.flatMap(({ guardId }) => guardId ?? []));
      await pace();
    }
  }

  return coalesced(react, { restMs: 50, signal, onError });
}
