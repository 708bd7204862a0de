import type { ReactNode } from 'react';
import type { ProjectFinding } from '../../../shared/guard.ts';
import { count } from '../../../shared/wording.ts';
import { FindingList } from '../findings/FindingList.tsx';
import { Disclosure, Section } from '../kit/index.ts';

/** What is wrong with a set-up rather than with one guard. A cause that many projects share is shown once. */
export function ProjectFindings({ findings, folded }: { findings: ProjectFinding[]; folded?: boolean }): ReactNode {
  const causes = new Map<string, { finding: ProjectFinding; projects: string[]; guardId: null }>();
  for (const finding of findings) {
    const key = `${finding.causeId} ${finding.accepted !== null}`;
    const cause = causes.get(key) ?? { finding, projects: [], guardId: null };
    cause.projects.push(finding.project);
    causes.set(key, cause);
  }
  if (causes.size === 0) return null;
  const section = (
    <Section title="About your set-up">
      <FindingList items={[...causes.values()]} />
    </Section>
  );
  return folded ? <Disclosure summary={count(causes.size, 'set-up finding')}>{section}</Disclosure> : section;
}
