import type { ReactNode } from 'react';
import type { ProjectFinding } from '../../../shared/guard.ts';
import { FindingList } from '../findings/FindingList.tsx';
import { Section } from '../kit/index.ts';

/** What is wrong with a set-up rather than with one guard. A cause that many projects share is shown once. */
export function ProjectFindings({ findings }: { findings: ProjectFinding[] }): ReactNode {
  const causes = new Map<string, { finding: ProjectFinding; projects: string[]; guardId: null }>();
  for (const finding of findings) {
    const key = `${finding.causeId} ${finding.accepted !== null}`;
    const cause = causes.get(key) ?? { finding, projects: [], guardId: null };
    cause.projects.push(finding.project);
    causes.set(key, cause);
  }
  if (causes.size === 0) return null;
  return (
    <Section title="About your set-up">
      <FindingList items={[...causes.values()]} />
    </Section>
  );
}
