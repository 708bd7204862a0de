import type { TestContext } from 'vitest';
import type { Span, Status, Timeline } from '../../shared/status.ts';
import { startDaemon } from '../support/daemon.ts';

/** A daemon that is stopped when the test ends. */
export async function runDaemon({ onTestFinished }: TestContext, ...args: Parameters<typeof startDaemon>) {
  const daemon = await startDaemon(...args);
  onTestFinished(async () => void (await daemon.stop()));
  const timeline = async (id: string): Promise<Timeline> => (await daemon.get(`/api/timelines?ids=${id}&from=0`))[id];
  return { ...daemon, timeline };
}

export function openIncidents({ incidents }: Status) {
  return incidents.filter((incident) => incident.open);
}

/** The states in turn, without repeats and without the waits for a probe that a busy machine adds. */
export function statesOf(spans: Span[]) {
  const states = spans.map((span) => span.state).filter((state) => state !== 'unproven');
  return states.filter((state, index) => state !== states[index - 1]);
}
