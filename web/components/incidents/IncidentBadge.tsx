import type { ReactNode } from 'react';
import { type Ending, type Incident, isSnoozed, KIND_LABELS } from '../../../shared/incident.ts';
import { useNow } from '../../hooks/use-now.ts';
import { Badge, type Tone } from '../kit/index.ts';

const ENDING_LABELS: Record<Ending, string> = {
  recovered: 'Resolved',
  cleared: 'Cause gone',
  accepted: 'Accepted',
  unwatched: 'Not watched',
  removed: 'Guard removed',
};

export function toneOf({ ending, kind }: Incident): Tone {
  if (ending) return ending === 'recovered' ? 'good' : 'off';
  return kind === 'lock-out' ? 'locked-out' : kind === 'guard-weakened' ? 'warning' : 'error';
}

/** In a list (`plain`), where a heading says that it is open, it names the kind instead. */
export function IncidentBadge({ incident, plain }: { incident: Incident; plain?: boolean }): ReactNode {
  const snoozed = isSnoozed(incident, useNow());
  const fresh = plain ? KIND_LABELS[incident.kind] : 'Open';
  const whileOpen = snoozed ? 'Snoozed' : incident.acknowledgedAt === null ? fresh : 'Acknowledged';
  return (
    <Badge tone={toneOf(incident)} plain={plain}>
      {incident.ending ? ENDING_LABELS[incident.ending] : whileOpen}
    </Badge>
  );
}
