import {
  type Breach,
  type Figures,
  type GridRow,
  MACHINE_STATUSES,
  type Review,
  type TeamMachine,
} from '../../../shared/team.ts';
import { DAY, HOUR } from '../../../shared/time.ts';
import type { TeamFolder } from '../folder.ts';
import { foldName, POLICY_FILE } from '../policy.ts';
import { findBreaches } from './breaches.ts';
import { changesSince } from './changes.ts';
import { findDrift } from './drift.ts';
import { absentMachine, type Member, type Period, reportedCells, reviewMachine } from './machines.ts';
import { distinguish, type MatchedGuard, matchGuards } from './rows.ts';
import { verdictOf } from './verdict.ts';

/** Long enough for a weekend. */
const QUIET_AFTER_HOURS = 72;

const CAVEAT =
  'Reports are self-declared: each machine writes its own, and anyone who can write to the folder can edit one. They catch accidents and do not prove compliance.';

const byName = new Intl.Collator('en', { numeric: true }).compare;

export function reviewTeam(folder: TeamFolder, days: number, now: number): Review {
  const policy = folder.policy?.value;
  const period = { now, length: days * DAY, quietAfter: (policy?.quietAfterHours ?? QUIET_AFTER_HOURS) * HOUR };
  const members = folder.reports
    .map((report): Member => {
      const machine = reviewMachine(report, period);
      return { report, machine, cells: reportedCells(machine) };
    })
    .sort((a, b) => byName(a.machine.name, b.machine.name));
  const labels = distinguish(new Map(members.map(({ machine }) => [machine.id, machine.name])));
  for (const { machine } of members) machine.label = labels.get(machine.id) ?? machine.name;
  const matches = matchGuards(members);
  for (const { row, lacking } of matches) for (const { machine } of lacking) addLack(machine, row);

  const machines = [...members.map(({ machine }) => machine), ...absentees(policy?.roster ?? [], members, period)];
  machines.sort(compareMachines);
  const rows = matches.toSorted(compareRows).map(({ row }) => row);
  const breaches = breachesOf(folder, machines, members);
  const { signOff, skipped } = folder;
  return {
    folder: folder.path,
    at: now,
    days,
    verdict: verdictOf({ machines, breaches, skipped }),
    passed: breaches.length === 0 && !machines.some((machine) => machine.status === 'failing'),
    machines,
    rows,
    current: sum(machines.map((machine) => machine.current)),
    previous: sum(machines.map((machine) => machine.previous)),
    drift: findDrift(members, matches, policy?.roster),
    hasPolicy: folder.policy !== null,
    breaches,
    skipped,
    lastSignOff: signOff && {
      at: signOff.at,
      by: signOff.by,
      note: signOff.note,
      changes: changesSince(signOff, members, rows),
    },
    caveat: CAVEAT,
  };
}

function addLack(machine: TeamMachine, row: GridRow): void {
  machine.lacks.push(row.key);
  if (machine.status !== 'failing' && machine.status !== 'no-guards') machine.status = 'lacks-guards';
}

function absentees(roster: string[], members: Member[], period: Period): TeamMachine[] {
  const absent = new Map(roster.map((name) => [foldName(name), name]));
  for (const { machine } of members) absent.delete(foldName(machine.name));
  return [...absent.values()].map((name) => absentMachine(name, period));
}

/** A policy that cannot be read is a breach, so that a typo never passes a review. */
function breachesOf({ policy }: TeamFolder, machines: TeamMachine[], members: Member[]): Breach[] {
  if (!policy) return [];
  if (policy.value) return findBreaches(policy.value, machines, members);
  const message = `${POLICY_FILE} cannot be used, so nothing was checked against it. ${policy.problem}`;
  return [{ kind: 'unreadable-policy', message, machines: [] }];
}

function compareMachines(a: TeamMachine, b: TeamMachine): number {
  return (
    MACHINE_STATUSES.indexOf(a.status) - MACHINE_STATUSES.indexOf(b.status) ||
    b.lacks.length - a.lacks.length ||
    b.current.unguardedMs - a.current.unguardedMs
  );
}

function compareRows(a: MatchedGuard, b: MatchedGuard): number {
  return a.rank - b.rank || byName(a.row.project ?? '', b.row.project ?? '') || byName(a.row.name, b.row.name);
}

function sum(figures: Figures[]): Figures {
  const total = (key: keyof Figures): number => figures.reduce((result, each) => result + each[key], 0);
  return {
    unguardedMs: total('unguardedMs'),
    unobservedMs: total('unobservedMs'),
    incidents: total('incidents'),
    uncheckedCalls: total('uncheckedCalls'),
  };
}
