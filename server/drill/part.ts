import type { Monitor, Part } from '../guards/monitor.ts';

export type Drills = Part;

export function startDrills(_monitor: Monitor): Drills {
  return { stop() {} };
}
