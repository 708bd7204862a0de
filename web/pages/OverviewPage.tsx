import { type ReactNode, useMemo } from 'react';
import { isError } from '../../shared/guard.ts';
import type { Overview } from '../../shared/status.ts';
import { useOverview } from '../api/queries.ts';
import { Callout, Loaded, Prose } from '../components/kit/index.ts';
import { UncheckedLine } from '../components/notices/UncheckedCalls.tsx';
import { GuardList } from '../components/overview/GuardList.tsx';
import { STEP } from '../components/overview/GuardTable.tsx';
import { Helpers } from '../components/overview/Helpers.tsx';
import { NoGuards } from '../components/overview/NoGuards.tsx';
import { OpenIncidents } from '../components/overview/OpenIncidents.tsx';
import { ProjectFindings } from '../components/overview/ProjectFindings.tsx';
import { toRows } from '../components/overview/rows.ts';
import { VerdictHeader } from '../components/overview/VerdictHeader.tsx';
import { verdictOf } from '../components/overview/verdict.ts';
import { useRange } from '../components/timeline/RangePicker.tsx';
import { useTitle } from '../hooks/use-title.ts';

export function OverviewPage(): ReactNode {
  useTitle('Overview');
  return <Loaded query={useOverview()}>{(overview) => <Content overview={overview} />}</Loaded>;
}

function Content({ overview }: { overview: Overview }): ReactNode {
  const rows = useMemo(() => toRows(overview.guards), [overview.guards]);
  const range = useRange(overview.historyFrom);
  const { sandbox } = overview;
  const warnings = sandbox.kind === 'none' ? [sandbox.summary, ...overview.warnings] : overview.warnings;
  const findingsFirst = rows.length === 0 || overview.findings.some(isError);
  // Below a list that keeps growing as it is scrolled, nobody would reach them.
  const lesserFirst = rows.length > STEP;
  const lesser = (
    <>
      <Helpers helpers={overview.helpers} />
      {!findingsFirst && <ProjectFindings findings={overview.findings} folded={lesserFirst} />}
    </>
  );
  return (
    <>
      <VerdictHeader verdict={verdictOf(rows, overview)}>
        <UncheckedLine length={range.length} />
      </VerdictHeader>
      <OpenIncidents incidents={overview.incidents} />
      {warnings.map((warning) => (
        <Callout key={warning} tone="warning">
          <Prose>{warning}</Prose>
        </Callout>
      ))}
      {findingsFirst && <ProjectFindings findings={overview.findings} />}
      {lesserFirst && lesser}
      {rows.length > 0 && <GuardList rows={rows} range={range} demo={overview.demo} />}
      {rows.length === 0 && !overview.loading && <NoGuards overview={overview} />}
      {!lesserFirst && lesser}
    </>
  );
}
