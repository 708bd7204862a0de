import type { DrillRule } from './context.ts';

export const drillConfirmed: DrillRule = {
  id: 'drill-confirmed',
  title: 'Confirmed by Claude Code',
  check({ drill }) {
    if (drill?.verdict !== 'confirmed') return null;
    const time = `${new Date(drill.at).toISOString().slice(0, 16).replace('T', ' ')} UTC`;
    const confirmed = `It was confirmed by Claude Code ${drill.version} in a drill on ${time}`;
    return {
      severity: 'info',
      consequence: drill.overrules ? `${confirmed}, which overrules what guardwatch predicted.` : `${confirmed}.`,
      cause: drill.why,
      remedy: 'Drill again when its files, the settings or the version change.',
      // A drill that agrees with the probes must not silence what they found with other calls.
      ...(drill.overrules && { effect: 'works' }),
    };
  },
};
