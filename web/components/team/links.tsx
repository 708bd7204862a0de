import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { PERIOD_DAYS, type Review, type TeamMachine } from '../../../shared/team.ts';
import { queryOf } from '../../api/client.ts';

/** The Team page's address for the same period: the review, one machine, or that machine with one guard first. */
export function teamHref({ days }: Review, place: { machine?: string; guard?: string } = {}): string {
  const path = place.machine ? `/team/${encodeURIComponent(place.machine)}` : '/team';
  const query = queryOf({ days: days === PERIOD_DAYS.usual ? null : days, guard: place.guard });
  return query ? `${path}?${query}` : path;
}

export function MachineLink({ review, machine }: { review: Review; machine: TeamMachine }): ReactNode {
  return (
    <Link href={teamHref(review, { machine: machine.id })} className="team-name">
      {machine.label}
    </Link>
  );
}

/** The router hands over a part of the path with all but its reserved characters decoded. */
export function machineAt({ machines }: Review, pathPart: string): TeamMachine | undefined {
  return machines.find(({ id }) => decodeURI(encodeURIComponent(id)) === pathPart);
}
