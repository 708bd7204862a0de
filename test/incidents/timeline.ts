import { addChannel } from '../../server/alerts/channels.ts';
import { plan } from '../../server/alerts/plan.ts';
import { group } from '../../server/incidents/group.ts';
import { updateIncident } from '../../server/incidents/lifecycle.ts';
import { listChannels } from '../../server/store/channels.ts';
import { openScratchDatabase } from '../../server/store/database.ts';
import { currentMembers } from '../../server/store/incident-members.ts';
import { getIncident, openIncidents, recentIncidents, saveIncident } from '../../server/store/incidents.ts';
import { outboxOf, updateEntry } from '../../server/store/outbox.ts';

const KINDS = { moved: 'folder-moved', dropped: 'settings-dropped', removed: 'guard-removed' };
const GUARDS = ['a', 'b', 'c'];

function troubleOf(project: string, name: string, cause: string) {
  const file = `${project}/.claude/settings.json`;
  return {
    project,
    slot: name,
    causeKey: cause,
    kind: KINDS[cause] ?? 'guard-broken',
    guard: { id: `${project}/${name}`, name, family: name, event: 'PreToolUse', matcher: 'Bash', file },
    workedBefore: !cause.startsWith('found-at-start'),
    refuses: false,
    finding: { title: cause, place: null },
    ...(cause === 'moved' && { move: { from: `${project}/.claude/hooks`, to: null, probable: false, at: 0 } }),
  };
}

/** Real grouping, planning and storage under a clock of its own, with a webhook and a Slack that take everything. */
export function createTimeline(gatheringUntil = 0, address = 'https://example.com') {
  const db = openScratchDatabase();
  const home = '/home/user';
  for (const kind of ['webhook', 'slack'] as const) addChannel(db, kind, `${address}/${kind}/x`);
  const channels = listChannels(db).filter(({ kind }) => kind !== 'desktop');
  const heard = { webhook: [], slack: [] };
  let now = 1_000_000;

  function deliver() {
    const next = plan({ db, now, gatheringUntil, mayAnnounce: () => true }, channels);
    for (const { id, kind } of channels)
      for (const entry of outboxOf(db, id).filter(({ state }) => state === 'ready')) {
        heard[kind].push({ type: entry.type, id: entry.incidentId, at: now });
        updateEntry(db, { ...entry, state: 'sent', at: now });
      }
    return next;
  }

  return {
    db,
    heard,
    now: () => now,
    types: (kind: 'webhook' | 'slack') => heard[kind].map(({ type }) => type),
    open: () => openIncidents(db),
    all: () => recentIncidents(db, 0),
    amend: (id: string, change: object) => saveIncident(db, { ...getIncident(db, id), ...change }),
    /** Assesses a project: each guard has a cause, is `probing`, or works. */
    see(causes: Record<string, string | undefined>, project = '/p') {
      const troubles = Object.entries(causes).flatMap(([name, cause]) =>
        cause && cause !== 'probing' ? troubleOf(project, name, cause) : [],
      );
      const clear = new Map(GUARDS.map((name) => [name, causes[name] === 'probing' ? 'undecided' : 'recovered']));
      const members = currentMembers(db, project);
      for (const id of group({ db, now, home, members, changesFor: () => [] }, { troubles, clear }))
        updateIncident(db, id, { now, home });
      deliver();
    },
    wait(ms: number) {
      for (const end = now + ms; now < end; deliver()) now = Math.min(deliver(), end, now + Math.max(ms / 50, 60_000));
    },
  };
}
