import './OpenIncidents.css';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Incident } from '../../../shared/incident.ts';
import { toneOf } from '../incidents/IncidentBadge.tsx';
import { ButtonLink, Callout, Prose, RelativeTime } from '../kit/index.ts';
import { FixButton } from '../repair/FixButton.tsx';

/** More would push the guards off the first screen. */
const MOST_SHOWN = 3;

export function OpenIncidents({ incidents }: { incidents: Incident[] }): ReactNode {
  const open = incidents.filter((incident) => incident.open).sort((a, b) => b.openedAt - a.openedAt);
  if (open.length === 0) return null;
  return (
    <section className="card open-incidents" aria-label="Open incidents">
      {open.slice(0, MOST_SHOWN).map((incident) => (
        <div key={incident.id} role="alert">
          <Callout
            tone={toneOf(incident)}
            title={<Prose>{incident.title}</Prose>}
            actions={
              <>
                <FixButton incidentId={incident.id} />
                <ButtonLink href={`/incidents/${incident.id}`} small>
                  Details
                </ButtonLink>
              </>
            }
          >
            <Prose>{open.length > 1 ? incident.cause : `${incident.cause} ${incident.remedy}`}</Prose>{' '}
            <span className="muted small">
              Opened <RelativeTime at={incident.openedAt} />
              {incident.acknowledgedAt !== null && ', acknowledged'}.
            </span>
          </Callout>
        </div>
      ))}
      {open.length > MOST_SHOWN && (
        <Link href="/incidents" className="muted small">
          See all {open.length} open incidents
        </Link>
      )}
    </section>
  );
}
