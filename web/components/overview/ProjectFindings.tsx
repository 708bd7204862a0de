import type { ReactNode } from 'react';
import { groupsOf } from '../../../shared/group-by.ts';
import type { ProjectFinding } from '../../../shared/guard.ts';
import { count } from '../../../shared/wording.ts';
import { FindingList } from '../findings/FindingList.tsx';
import { Disclosure, Section } from '../kit/index.ts';

/** What is wrong with a set-up rather than with one guard. A cause that many projects share is shown once. */
export function ProjectFindings({ findings, folded }: { findings: ProjectFinding[]; folded?: boolean }): ReactNode {
  const causes = groupsOf(findings, ({ causeId, accepted }) => `${causeId} ${accepted !== null}`).map((alike) => ({
    finding: alike[0],
    projects: alike.map(({ project }) => project),
    guardId: null,
  }));
  if (causes.length === 0) return null;
  const section = (
    <Section title="About your set-up">
      <FindingList items={causes} />
    </Section>
  );
  return folded ? <Disclosure summary={count(causes.length, 'set-up finding')}>{section}</Disclosure> : section;
}
