import type { Monitor, Part } from '../guards/monitor.ts';

export type Incidents = Part;

export function startIncidents(_monitor: Monitor): Incidents {
  return { stop() {} };
}
