import { useMutation } from '@tanstack/react-query';
import { RefreshCw } from 'lucide-react';
import type { ReactNode } from 'react';
import { describeEnding, type IncidentDetail } from '../../../shared/incident.ts';
import { post } from '../../api/client.ts';
import { Button, Callout, ErrorNote, Prose } from '../kit/index.ts';
import { FixButton } from '../repair/FixButton.tsx';
import { toneOf } from './IncidentBadge.tsx';

/** Consequence, cause and remedy, with the buttons that act on them; or how it ended. */
export function IncidentSummary({ incident }: { incident: IncidentDetail }): ReactNode {
  const { id, open, title, cause, remedy } = incident;
  const present = incident.guards.filter(({ state, to }) => state !== null && to === null);
  const probe = useMutation({
    async mutationFn() {
      for (const guard of present) await post(`/guards/${guard.id}/probe`);
    },
  });
  const actions = (
    <>
      <FixButton incidentId={id} />
      {present.length > 0 && (
        <Button small icon={RefreshCw} busy={probe.isPending} onClick={() => probe.mutate()}>
          Probe again
        </Button>
      )}
    </>
  );
  return (
    <div className="stack">
      <Callout
        tone={toneOf(incident)}
        title={<Prose>{describeEnding(incident) ?? title}</Prose>}
        actions={open && actions}
      >
        <Prose>{open ? `${cause} ${remedy}` : `It was: ${title} ${cause}`}</Prose>
        {incident.checking && <p>The cause seems to have gone. The guards are being probed again.</p>}
      </Callout>
      <ErrorNote error={probe.error} />
    </div>
  );
}
