import './incidents.css';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Incident } from '../../../shared/incident.ts';
import { Card, DateTime, Prose } from '../kit/index.ts';
import { IncidentBadge } from './IncidentBadge.tsx';
import { Lasted } from './Lasted.tsx';

export function IncidentList({ incidents }: { incidents: Incident[] }): ReactNode {
  return (
    <Card list>
      {incidents.map((incident) => (
        <article key={incident.id} className="incident-line" data-open={incident.open}>
          <div>
            <IncidentBadge incident={incident} plain />
          </div>
          <div>
            <Link href={`/incidents/${incident.id}`}>
              <Prose>{incident.title}</Prose>
            </Link>
            <p className="muted">
              <Prose>{incident.cause}</Prose>
            </p>
          </div>
          <div className="incident-when muted small">
            <DateTime at={incident.openedAt} />
            <p>
              <Lasted from={incident.openedAt} to={incident.resolvedAt} />
            </p>
          </div>
        </article>
      ))}
    </Card>
  );
}
