import { randomBytes } from 'node:crypto';
import { type Change, type Ending, endsWhenAcknowledged, type IncidentKind } from '../../shared/incident.ts';
import type { Db } from '../store/database.ts';
import {
  currentMemberWithCause,
  deleteMember,
  type Member,
  membersOf,
  saveMember,
  type Trouble,
} from '../store/incident-members.ts';
import { endedWithCause, getIncident } from '../store/incidents.ts';
import { type Diagnosis, KINDS_BY_DEPTH } from './diagnose.ts';
import { openIncident } from './lifecycle.ts';
import { BLINK, RELAPSE, SAME_CHANGE } from './timing.ts';

/** These take down every guard in their reach, and hide whatever else is wrong with them. */
const WIDE: IncidentKind[] = ['folder-moved', 'settings-dropped', 'hooks-off'];

export interface Grouping {
  db: Db;
  now: number;
  home: string;
  /** The project's members of open incidents, before this change. */
  members: Member[];
  changesFor(trouble: Trouble): Change[];
}

/** Puts each of a project's troubles into its incident and takes out what has gone. Returns the incidents touched. */
export function group(grouping: Grouping, { troubles, clear }: Omit<Diagnosis, 'guards'>): Set<string> {
  const { db, now, members, changesFor } = grouping;
  const touched = new Set<string>();
  const placed: Member[] = [];
  const save = (member: Member, before?: Member, changes?: () => Change[]): void => {
    if (JSON.stringify(member) === JSON.stringify(before)) return;
    saveMember(db, member, changes?.());
    touched.add(member.incidentId);
  };
  const leave = (member: Member, ending: Ending): void => save({ ...member, leftAt: now, ending, checking: false });

  const byDepth = troubles.toSorted((a, b) => KINDS_BY_DEPTH.indexOf(a.kind) - KINDS_BY_DEPTH.indexOf(b.kind));
  for (const trouble of byDepth) {
    const incidentId = existingHome(grouping, trouble, troubles, placed) ?? newHome(grouping, trouble);
    const before = members.find((member) => member.slot === trouble.slot && member.incidentId === incidentId);
    const joinedAt = before?.joinedAt ?? joinedEarlier(db, incidentId, trouble) ?? now;
    const member = { ...trouble, incidentId, joinedAt, leftAt: null, ending: null, checking: false };
    save(member, before, () => changesFor(trouble));
    placed.push(member);
  }

  for (const member of members) {
    const current = placed.find(({ slot }) => slot === member.slot);
    if (current?.incidentId === member.incidentId) continue;
    if (!current) {
      const ending = clear.get(member.slot) ?? 'accepted';
      if (ending === 'undecided') save({ ...member, checking: true }, member);
      else leave(member, ending);
    } else if (now - member.joinedAt < BLINK) {
      // It was only a first look at what another incident now explains.
      deleteMember(db, member);
      touched.add(member.incidentId);
    } else if (!WIDE.includes(current.kind)) leave(member, 'cleared');
  }
  return touched;
}

function existingHome(grouping: Grouping, trouble: Trouble, troubles: Trouble[], placed: Member[]): string | undefined {
  const { db, now, members } = grouping;
  const own = members.filter(({ slot }) => slot === trouble.slot);
  const explanation = explanationOf(trouble, placed, now);
  if (explanation && own.every((member) => now - member.joinedAt < BLINK)) return explanation.incidentId;
  const unchanged = own.find(({ causeKey }) => causeKey === trouble.causeKey);
  if (unchanged) return unchanged.incidentId;
  const sameCause = currentMemberWithCause(db, trouble.causeKey);

  if (WIDE.includes(trouble.kind)) {
    // It is a new diagnosis of an old incident only if it takes down no guard that was working.
    const fellows = troubles.filter(({ causeKey, guard }) => guard && causeKey === trouble.causeKey);
    const holdsAll = ({ incidentId }: Member): boolean =>
      fellows.every(({ slot }) => members.some((member) => member.slot === slot && member.incidentId === incidentId));
    return (sameCause ?? own.find(holdsAll))?.incidentId;
  }
  if (own[0]) return own[0].incidentId;
  // A later edit to the same file is another event, and must not hide in an incident that nobody has acknowledged.
  const isLaterEdit = endsWhenAcknowledged(trouble.kind) && trouble.reason !== 'version';
  return sameCause && (!isLaterEdit || now - sameCause.joinedAt < SAME_CHANGE) ? sameCause.incidentId : undefined;
}

/** An unmet expectation follows from any other trouble, so it gets an incident of its own only when none explains it. */
function explanationOf({ kind }: Trouble, placed: Member[], now: number): Member | undefined {
  if (kind !== 'expectation-unmet') return undefined;
  return placed.find(
    (member) => member.kind !== 'guard-weakened' && (WIDE.includes(member.kind) || now - member.joinedAt < SAME_CHANGE),
  );
}

function newHome({ db, now, home }: Grouping, trouble: Trouble): string {
  const [justEnded] = endedWithCause(db, trouble.causeKey, now - RELAPSE);
  if (justEnded && justEnded.ending !== 'accepted' && (justEnded.resolvedAt ?? now) - justEnded.openedAt >= BLINK)
    return justEnded.id;
  const id = randomBytes(6).toString('hex');
  openIncident(db, id, trouble, { now, home });
  return id;
}

/** When a trouble that comes back to an incident first joined it. */
function joinedEarlier(db: Db, incidentId: string, { project, slot }: Trouble): number | undefined {
  if (getIncident(db, incidentId)?.open) return undefined;
  return membersOf(db, incidentId).find((member) => member.project === project && member.slot === slot)?.joinedAt;
}
