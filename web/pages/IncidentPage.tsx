import '../components/incidents/incidents.css';
import { useMutation } from '@tanstack/react-query';
import { RefreshCw } from 'lucide-react';
import type { ReactNode } from 'react';
import { describeEnding, type IncidentDetail, isSnoozed, KIND_LABELS } from '../../shared/incident.ts';
import { post } from '../api/client.ts';
import { useApi } from '../api/queries.ts';
import { FindingList } from '../components/findings/FindingList.tsx';
import { AffectedGuards } from '../components/incidents/AffectedGuards.tsx';
import { IncidentActions } from '../components/incidents/IncidentActions.tsx';
import { IncidentBadge, toneOf } from '../components/incidents/IncidentBadge.tsx';
import { Lasted } from '../components/incidents/Lasted.tsx';
import { WhatChanged } from '../components/incidents/WhatChanged.tsx';
import {
  Button,
  Callout,
  Card,
  DateTime,
  ErrorNote,
  Facts,
  Loaded,
  PageHeader,
  Prose,
  Section,
} from '../components/kit/index.ts';
import { UncheckedCalls } from '../components/notices/UncheckedCalls.tsx';
import { FixButton } from '../components/repair/FixButton.tsx';
import { useNow } from '../hooks/use-now.ts';

const BACK = { href: '/incidents', label: 'Incidents' };

export function IncidentPage({ id }: { id: string }): ReactNode {
  const query = useApi<IncidentDetail>('incidents', `/incidents/${encodeURIComponent(id)}`);
  return (
    <>
      {query.error && !query.data && <PageHeader title="Incident" back={BACK} />}
      <Loaded query={query}>
        {(incident) => (
          <>
            <PageHeader
              title={KIND_LABELS[incident.kind]}
              back={BACK}
              badge={<IncidentBadge incident={incident} />}
              actions={incident.open && <IncidentActions incident={incident} />}
            />
            <Summary incident={incident} />
            <Diagnosis incident={incident} />
            <WhatChanged incident={incident} />
            <AffectedGuards guards={incident.guards} />
            {incident.guardIds.length > 0 && incident.kind !== 'guard-weakened' && (
              <UncheckedCalls
                from={incident.openedAt}
                to={incident.resolvedAt ?? undefined}
                guardIds={incident.guardIds}
              />
            )}
            <Log incident={incident} />
          </>
        )}
      </Loaded>
    </>
  );
}

function Summary({ incident }: { incident: IncidentDetail }): ReactNode {
  const { id, open, title, cause, remedy, openedAt, resolvedAt, snoozedUntil } = incident;
  const snoozed = isSnoozed(incident, useNow());
  const present = incident.guards.filter(({ state, to }) => state !== null && to === null);
  const probe = useMutation({
    async mutationFn() {
      for (const guard of present) await post(`/guards/${guard.id}/probe`, {});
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
        {!open && <Prose>{`It was: ${title}`}</Prose>}
        {incident.checking && 'The cause seems to have gone. The guards are being probed again.'}
      </Callout>
      <ErrorNote error={probe.error} />
      <Card>
        <Facts
          items={[
            ['Cause', <Prose key="cause">{cause}</Prose>],
            ['Remedy', open && <Prose key="remedy">{remedy}</Prose>],
            ['Began', <DateTime key="began" at={openedAt} />],
            ['Ended', resolvedAt !== null && <DateTime at={resolvedAt} />],
            ['Lasted', <Lasted key="lasted" from={openedAt} to={resolvedAt} />],
            ['Snoozed until', open && snoozed && snoozedUntil !== null && <DateTime at={snoozedUntil} />],
          ]}
        />
      </Card>
    </div>
  );
}

function Diagnosis({ incident: { open, findings, kind } }: { incident: IncidentDetail }): ReactNode {
  // A move's findings say no more than the summary does.
  if (findings.length === 0 || kind === 'folder-moved') return null;
  return (
    <Section title="Diagnosis">
      {open ? (
        <FindingList items={findings} />
      ) : (
        <Card list>
          {findings.map(({ finding }) => (
            <p key={finding.causeId}>
              <Prose>{finding.cause}</Prose>
            </p>
          ))}
        </Card>
      )}
    </Section>
  );
}

function Log({ incident: { openedAt, events } }: { incident: IncidentDetail }): ReactNode {
  return (
    <Section title="Log">
      <Card>
        <ol className="incident-log">
          {[{ at: openedAt, text: 'The incident opened.' }, ...events].map(({ at, text }) => (
            <li key={`${at} ${text}`}>
              <DateTime at={at} />
              <span>
                <Prose>{text}</Prose>
              </span>
            </li>
          ))}
        </ol>
      </Card>
    </Section>
  );
}
