import type { Span } from '../../shared/status.ts';
import { DAY } from '../../shared/time.ts';
import type { Monitor, ProjectView } from '../guards/monitor.ts';
import { addMarker, addPastSpans } from '../store/history.ts';
import { DEMO_GUARDS, type DemoGuard } from './guards.ts';

/** The stretches when the sample machine was on, in days ago. It was off for two weekends. */
const WATCHED = [
  [30, 20],
  [18.4, 6],
  [4.6, 0],
] as const;

/** Gives each sample guard its month of history, as soon as the daemon has given it an id. */
export function addSampleHistory(monitor: Monitor): void {
  const done = new Set<string>();

  function fill({ assessment }: ProjectView): void {
    const now = Date.now();
    for (const { id, command } of assessment.guards) {
      const guard = DEMO_GUARDS.find(({ script }) => command.endsWith(`/${script}`));
      if (!guard || done.has(id)) continue;
      done.add(id);
      addPastSpans(monitor.db, id, spansOf(guard, now));
      for (const [daysAgo, state, change] of guard.past) {
        const kind = state === 'unguarded' || state === 'locked-out' ? 'script-edit' : 'settings-edit';
        if (change) addMarker(monitor.db, id, { at: now - daysAgo * DAY, kind, label: `Sample: ${change}` });
      }
    }
  }

  monitor.projects().forEach(fill);
  monitor.events.on('assessed', fill);
}

function spansOf({ past }: DemoGuard, now: number): Span[] {
  return past
    .flatMap(([began, state], index) =>
      WATCHED.map(
        ([on, off]): Span => ({
          from: now - Math.min(began, on) * DAY,
          to: now - Math.max(past[index + 1]?.[0] ?? 0, off) * DAY,
          state,
          failMode:
            state === 'protected' || state === 'locked-out' ? 'closed' : state === 'unproven' ? 'unknown' : 'open',
          origin: 'sample',
        }),
      ),
    )
    .filter(({ from, to }) => from < to);
}
