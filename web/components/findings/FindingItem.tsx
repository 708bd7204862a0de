import './FindingItem.css';
import type { ReactNode } from 'react';
import { counts, type Finding } from '../../../shared/guard.ts';
import type { Severity } from '../../../shared/states.ts';
import { Badge, DateTime, Diff, Facts, Path, Prose } from '../kit/index.ts';
import { projectName } from '../project-name.ts';
import { FixButton } from '../repair/FixButton.tsx';
import { AcceptButton } from './AcceptButton.tsx';

export interface PlacedFinding {
  finding: Finding;
  /** The projects that have it: one for a guard's finding. */
  projects: string[];
  guardId: string | null;
}

const SEVERITY_LABELS: Record<Severity, string> = { error: 'Error', warning: 'Warning', info: 'Note' };

export function FindingItem(props: PlacedFinding): ReactNode {
  const { finding, projects, guardId } = props;
  const { place, edit, accepted, symptoms } = finding;
  const project = projects[0] as string;
  const within = guardId ? project : undefined;
  const where = projects.length > 3 ? `${projects.length} projects` : projects.map(projectName).join(', ');
  return (
    <article className="finding stack">
      <div className="row">
        {accepted ? (
          <Badge>Accepted</Badge>
        ) : (
          <Badge tone={finding.severity}>{SEVERITY_LABELS[finding.severity]}</Badge>
        )}
        <h3>
          <Prose>{finding.title}</Prose>
        </h3>
        {!guardId && <span className="muted small">in {where}</span>}
      </div>
      <p>
        <Prose>{finding.consequence}</Prose>
      </p>
      <Facts
        items={[
          [
            'Cause',
            <Prose key="cause" within={within}>
              {finding.cause}
            </Prose>,
          ],
          ['Place', place && <Path path={place.file} line={place.line} within={within} />],
          ['Remedy', <Prose key="remedy">{finding.remedy}</Prose>],
          ['Also explains', symptoms.length > 0 && <Prose>{symptoms.map(lowerFirst).join('; ')}</Prose>],
          [
            'Accepted',
            accepted && (
              <>
                {accepted.reason} (<DateTime at={accepted.at} />)
              </>
            ),
          ],
        ]}
      />
      {edit && <Diff before={`${edit.before}\n`} after={`${edit.after}\n`} title="The change to make" />}
      <div className="row finding-actions">
        {counts(finding) && <FixButton project={project} guardId={guardId ?? undefined} causeId={finding.causeId} />}
        <AcceptButton {...props} />
      </div>
    </article>
  );
}

/** Leaves names such as "JSON" and "PreToolUse" as they are. */
function lowerFirst(title: string): string {
  return title.replace(/^[A-Z][a-z]*\b/, (word) => word.toLowerCase());
}
