import '../components/incidents/incidents.css';
import type { ReactNode } from 'react';
import { type IncidentDetail, isSnoozed, KIND_LABELS } from '../../shared/incident.ts';
import { useLookup } from '../api/queries.ts';
import { FindingList } from '../components/findings/FindingList.tsx';
import { AffectedGuards } from '../components/incidents/AffectedGuards.tsx';
import { IncidentActions } from '../components/incidents/IncidentActions.tsx';
import { IncidentBadge } from '../components/incidents/IncidentBadge.tsx';
import { IncidentSummary } from '../components/incidents/IncidentSummary.tsx';
import { Lasted } from '../components/incidents/Lasted.tsx';
import { WhatChanged } from '../components/incidents/WhatChanged.tsx';
import { Card, DateTime, Loaded, PageHeader, Prose, Section } from '../components/kit/index.ts';
import { UncheckedCalls } from '../components/notices/UncheckedCalls.tsx';
import { useNow } from '../hooks/use-now.ts';

const BACK = { href: '/incidents', label: 'Incidents' };

export function IncidentPage({ id }: { id: string }): ReactNode {
  const query = useLookup<IncidentDetail>('incidents', `/incidents/${encodeURIComponent(id)}`);
  return <Loaded query={query}>{(incident) => (incident ? <Content incident={incident} /> : <Gone />)}</Loaded>;
}

function Gone(): ReactNode {
  return (
    <PageHeader title="No such incident" back={BACK}>
      It is not on record here. The Incidents page lists those that are.
    </PageHeader>
  );
}

function Content({ incident }: { incident: IncidentDetail }): ReactNode {
  const { kind, open, guardIds, openedAt, resolvedAt } = incident;
  return (
    <>
      <PageHeader
        title={KIND_LABELS[kind]}
        back={BACK}
        badge={<IncidentBadge incident={incident} />}
        actions={open && <IncidentActions incident={incident} />}
      >
        <When incident={incident} />
      </PageHeader>
      <IncidentSummary incident={incident} />
      <Diagnosis incident={incident} />
      <WhatChanged incident={incident} />
      <AffectedGuards guards={incident.guards} />
      {guardIds.length > 0 && kind !== 'guard-weakened' && (
        <UncheckedCalls from={openedAt} to={resolvedAt ?? undefined} guardIds={guardIds} />
      )}
      <Log incident={incident} />
    </>
  );
}

function When({ incident }: { incident: IncidentDetail }): ReactNode {
  const { open, openedAt, resolvedAt, snoozedUntil } = incident;
  const snoozed = isSnoozed(incident, useNow());
  return (
    <>
      Began <DateTime at={openedAt} />
      {resolvedAt !== null && (
        <>
          , ended <DateTime at={resolvedAt} />
        </>
      )}
      {' · '}
      <Lasted from={openedAt} to={resolvedAt} />
      {open && snoozed && snoozedUntil !== null && (
        <>
          {' '}
          · Snoozed until <DateTime at={snoozedUntil} />
        </>
      )}
    </>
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
