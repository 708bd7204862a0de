import type { DrillRule } from './context.ts';

export const drillRefusesControls: DrillRule = {
  id: 'drill-refuses-controls',
  title: 'Claude Code refused a harmless call',
  check({ drill }) {
    if (drill?.verdict !== 'refuses-controls' || !drill.overrules) return null;
    return {
      severity: 'error',
      consequence: `In a drill, Claude Code ${drill.version} refused a harmless call that this guard was predicted to pass.`,
      cause: drill.why,
      remedy: 'Make the guard exit 0 with no output for calls that it has nothing against, and drill again.',
      effect: 'locked-out',
    };
  },
};
