import { isBroken } from '../../shared/states.ts';
import type { Span } from '../../shared/status.ts';
import { DAY } from '../../shared/time.ts';
import type { ProjectView } from '../guards/monitor.ts';
import type { Db } from '../store/database.ts';
import { addMarker, addPastSpans } from '../store/history.ts';
import { DEMO_GUARDS, type DemoGuard } from './guards.ts';

/** The stretches when the sample machine was on, in days ago. It was off for two weekends. */
const WATCHED = [
  [30, 20],
  [18.4, 6],
  [4.6, 0],
] as const;

/** Gives each sample guard of a project its month of history, up to the present. */
export function addSampleHistory(db: Db, { assessment }: ProjectView): void {
  const now = Date.now();
  for (const { id, command } of assessment.guards) {
    const guard = DEMO_GUARDS.find(({ script }) => command.endsWith(`/${script}`));
    if (!guard) continue;
    addPastSpans(db, id, spansOf(guard, now));
    for (const [daysAgo, state, change] of guard.past) {
      const kind = isBroken(state) ? 'script-edit' : 'settings-edit';
      if (change) addMarker(db, id, { at: now - daysAgo * DAY, kind, label: `Sample: ${change}` });
    }
  }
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
