import type { DrillRule } from './context.ts';

export const drillFailsOpen: DrillRule = {
  id: 'drill-fails-open',
  title: 'Claude Code went on without the script',
  check({ drill }) {
    if (!drill?.failsOpen) return null;
    return {
      severity: 'warning',
      consequence: 'If its script is moved or deleted, calls go through unchecked.',
      cause: `In a drill with the script taken away, Claude Code ${drill.version} ran a call that it was predicted to refuse.`,
      remedy: 'End its command with `|| exit 2`, which refuses calls on any version.',
      failsOpen: true,
    };
  },
};
