import type { DrillRule } from './context.ts';

export const drillLetsThrough: DrillRule = {
  id: 'drill-lets-through',
  title: 'Claude Code let a call through',
  check({ drill, evidence }) {
    // A guard that denies only once in a session is meant to let later calls pass.
    if (drill?.verdict !== 'lets-through' || !drill.overrules || evidence?.deniesOnce) return null;
    return {
      severity: 'error',
      consequence: `In a drill, Claude Code ${drill.version} let through a call that this guard was predicted to stop.`,
      cause: drill.why,
      remedy: 'Run `claude doctor` in the project, look for the guard under /hooks, and drill again after a change.',
      effect: 'unguarded',
    };
  },
};
