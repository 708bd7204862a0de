import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Incident } from '../../../shared/incident.ts';
import { Mark, Prose } from '../kit/index.ts';

export function IncidentBanner({ incidents }: { incidents: Incident[] }): ReactNode {
  const [first] = incidents;
  if (!first) return null;
  return (
    <div className="incident-banner" data-tone="error" role="alert">
      <div className="page-width">
        <Mark tone="error" />
        <p>
          <Prose>{first.title}</Prose>
        </p>
        {incidents.length === 1 ? (
          <Link href={`/incidents/${first.id}`}>Details</Link>
        ) : (
          <Link href="/incidents">{incidents.length} incidents</Link>
        )}
      </div>
    </div>
  );
}
