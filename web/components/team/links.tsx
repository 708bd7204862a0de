import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { PERIOD_DAYS, type Review, type TeamMachine } from '../../../shared/team.ts';

/** The Team page's address for the same period: the review, one machine, or that machine with one guard first. */
export function teamHref({ days }: Review, place: { machine?: string; guard?: string } = {}): string {
  const query = String(new URLSearchParams({ ...(days !== PERIOD_DAYS.usual && { days: String(days) }), ...place }));
  return query ? `/team?${query}` : '/team';
}

export function MachineLink({ review, machine }: { review: Review; machine: TeamMachine }): ReactNode {
  return (
    <Link href={teamHref(review, { machine: machine.id })} className="team-name">
      {machine.label}
    </Link>
  );
}
