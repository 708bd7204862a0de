import type { Delivery } from '../../../shared/team.ts';
import { DAY, MINUTE, SECOND } from '../../../shared/time.ts';
import { errorMessage } from '../../../shared/wording.ts';
import type { Monitor } from '../../guards/monitor.ts';
import { openIncidents } from '../../store/incidents.ts';
import { countUncheckedCalls } from '../../store/notices.ts';
import { machineIdentity } from '../identity.ts';
import { repeat } from '../repeater.ts';
import { describeProjects, type ReportSource } from '../report/build.ts';
import { metricsAreOn, NOTHING_SENT } from '../sharing.ts';

/** Pushes metrics for as long as they are turned on. */
export interface MetricsPusher {
  pushWithin(ms: number): void;
  delivery(): Delivery;
  stop(): void;
}

export function startMetrics(monitor: Monitor, source: ReportSource): MetricsPusher {
  const { db } = monitor;
  let delivery = NOTHING_SENT;

  async function push(): Promise<void> {
    // Loaded here and nowhere else, so that the SDK costs nothing until metrics are turned on.
    const { pushMetrics } = await import('./otlp.ts');
    const projects = await describeProjects(source);
    const now = Date.now();
    const ids = projects.flatMap((project) => project.guards.map((guard) => guard.id));
    await pushMetrics(machineIdentity(db), {
      projects,
      openIncidents: openIncidents(db).length,
      uncheckedCalls: countUncheckedCalls(db, ids, now - DAY, now),
    });
  }

  const repeater = repeat(async () => {
    const on = metricsAreOn(db);
    try {
      if (on) await push();
      delivery = { succeededAt: on ? Date.now() : null, problem: null };
    } catch (error) {
      delivery = { ...delivery, problem: `Cannot push metrics: ${errorMessage(error)}` };
    }
    monitor.warn('team-metrics', delivery.problem);
    if (!on) return null;
    monitor.events.emit('changed', 'team');
    return Math.min(DAY, Math.max(SECOND, Number(process.env.OTEL_METRIC_EXPORT_INTERVAL) || MINUTE));
  });

  return { pushWithin: repeater.within, delivery: () => delivery, stop: repeater.stop };
}
