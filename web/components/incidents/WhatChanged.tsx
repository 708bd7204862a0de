import type { ReactNode } from 'react';
import type { IncidentDetail } from '../../../shared/incident.ts';
import { Card, Diff, Path, Section } from '../kit/index.ts';

export function WhatChanged({ incident }: { incident: IncidentDetail }): ReactNode {
  const { changes, projects, from, to } = incident;
  if (changes.length === 0 && !from) return null;
  const within = projects.length === 1 ? projects[0] : undefined;
  return (
    <Section title="What changed" description="Compared with the last time that the guards were seen to work.">
      <Card list>
        {from && (
          <p>
            <Path path={from} within={within} /> {to ? 'moved to ' : 'has gone.'}
            {to && <Path path={to} within={within} />}
          </p>
        )}
        {changes.map(({ file, summary, texts }) => (
          <div key={`${file} ${summary} ${texts?.before} ${texts?.after}`} className="stack">
            <p>
              <Path path={file} within={within} /> {summary}
            </p>
            {texts && <Diff {...texts} />}
          </div>
        ))}
      </Card>
    </Section>
  );
}
