import type { ReactNode } from 'react';
import { FAIL_MODE_LABELS } from '../../../shared/states.ts';
import { duration } from '../../../shared/wording.ts';
import { useOverview } from '../../api/queries.ts';
import { type History, useHistory } from '../../api/timelines.ts';
import { Card, DateTime, Disclosure, ErrorNote, Prose, Section, StateBadge, Table } from '../kit/index.ts';
import { RangePicker, useRange } from '../timeline/RangePicker.tsx';
import { gapsBetween, ORIGIN_LABELS } from '../timeline/spans.ts';
import { TimelineAxis, TimelineBand } from '../timeline/TimelineBand.tsx';
import { TimelineLegend } from '../timeline/TimelineLegend.tsx';

export function GuardHistory({ id }: { id: string }): ReactNode {
  const overview = useOverview().data;
  const range = useRange(overview?.historyFrom ?? null);
  const { data, error } = useHistory(id, range.length, overview !== undefined);
  const history = data ?? { from: Date.now() - range.length, to: Date.now(), spans: [], markers: [] };
  return (
    <Section title="History" actions={<RangePicker range={range} />}>
      <ErrorNote error={error} />
      <Card>
        <div className="guard-band">
          <TimelineBand {...history} tall />
          <TimelineAxis from={history.from} to={history.to} />
        </div>
        <TimelineLegend sample={overview?.demo ?? false} />
      </Card>
      <Disclosure summary="History as a table">
        <HistoryTable {...history} />
      </Disclosure>
    </Section>
  );
}

function HistoryTable({ spans, markers }: History): ReactNode {
  const entries: { at: number; cells: [what: ReactNode, length?: string, failMode?: string, origin?: string] }[] = [];
  for (const { at, label } of markers) entries.push({ at, cells: [<Prose key="label">{label}</Prose>] });
  for (const { from, to } of gapsBetween(spans))
    entries.push({ at: from, cells: ['Not watched', duration(to - from)] });
  for (const { from, to, state, failMode, origin } of spans) {
    const badge = <StateBadge state={state} plain />;
    entries.push({ at: from, cells: [badge, duration(to - from), FAIL_MODE_LABELS[failMode], ORIGIN_LABELS[origin]] });
  }
  if (entries.length === 0) return <p className="muted">Nothing was recorded in this time.</p>;
  return (
    <Table label="History" columns={['From', 'What', 'For', 'If it broke', 'Known by']}>
      {entries
        .sort((a, b) => a.at - b.at)
        .map(({ at, cells: [what, length, failMode, origin] }, index) => (
          <tr key={index}>
            <td className="nowrap muted">
              <DateTime at={at} />
            </td>
            <td>{what}</td>
            <td className="nowrap">{length}</td>
            <td className="nowrap muted">{failMode}</td>
            <td className="nowrap muted">{origin}</td>
          </tr>
        ))
        .reverse()}
    </Table>
  );
}
