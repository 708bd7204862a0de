import type { DrillRule } from './context.ts';

export const drillNotLoaded: DrillRule = {
  id: 'drill-not-loaded',
  title: 'Claude Code does not load it',
  check({ drill }) {
    if (drill?.verdict !== 'not-loaded' || !drill.overrules) return null;
    return {
      severity: 'error',
      consequence: `Claude Code ${drill.version} said in a drill that it does not load this guard, so calls go through unchecked.`,
      cause: drill.why,
      remedy: 'Correct that setting. `claude doctor` lists all that Claude Code finds invalid.',
      ...(drill.place && { place: drill.place }),
      effect: 'unguarded',
    };
  },
};
