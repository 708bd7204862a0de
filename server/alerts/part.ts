import type { Monitor, Part } from '../guards/monitor.ts';

export type Alerts = Part;

export function startAlerts(_monitor: Monitor): Alerts {
  return { stop() {} };
}
