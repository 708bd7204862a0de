import { drillConfirmed } from './confirmed.ts';
import type { DrillRule } from './context.ts';
import { drillFailsOpen } from './fails-open.ts';
import { drillLetsThrough } from './lets-through.ts';
import { drillNotLoaded } from './not-loaded.ts';
import { drillRefusesControls } from './refuses-controls.ts';

export const DRILL_RULES: DrillRule[] = [
  drillNotLoaded,
  drillLetsThrough,
  drillRefusesControls,
  drillFailsOpen,
  drillConfirmed,
];
