import type { Monitor, Part } from '../guards/monitor.ts';

export type Team = Part;

export function startTeam(_monitor: Monitor): Team {
  return { stop() {} };
}
