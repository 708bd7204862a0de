import type { Incident } from '../../shared/incident.ts';

export const HOSTILE = `<!channel> @everyone <@123> "q" 'r' $(x) \\n *b* &amp; <b>x</b>`;

export function sampleIncident(overrides: Partial<Incident> = {}): Incident {
  return {
    id: 'one',
    kind: 'guard-broken',
    open: true,
    guardIds: ['a'],
    projects: ['/work/billing'],
    title: 'guard.sh in billing is broken, so Bash calls go through unchecked.',
    cause: 'The script is missing.',
    remedy: 'Put it back.',
    openedAt: 0,
    resolvedAt: null,
    ending: null,
    acknowledgedAt: null,
    snoozedUntil: null,
    checking: false,
    workedBefore: true,
    recurrence: 0,
    ...overrides,
  };
}
