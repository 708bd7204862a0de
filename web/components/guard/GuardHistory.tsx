import type { ReactNode } from 'react';
import { FAIL_MODE_LABELS } from '../../../shared/states.ts';
import { duration } from '../../../shared/wording.ts';
import { useOverview } from '../../api/queries.ts';
import { type History, useHistory } from '../../api/timelines.ts';
import { Card, DateTime, Disclosure, ErrorNote, Prose, Section, StateBadge, Table, usePage } from '../kit/index.ts';
import { RangePicker, useRange } from '../timeline/RangePicker.tsx';
import { ORIGIN_LABELS, withGaps } from '../timeline/spans.ts';
import { TimelineAxis, TimelineBand } from '../timeline/TimelineBand.tsx';
import { TimelineLegend } from '../timeline/TimelineLegend.tsx';

const ENTRIES_ON_A_PAGE = 25;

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
  const entries = [...markers, ...withGaps(spans).map((stretch) => ({ ...stretch, at: stretch.from }))];
  const [shown, pager] = usePage(
    entries.sort((a, b) => b.at - a.at),
    ENTRIES_ON_A_PAGE,
    'Entries',
  );
  if (entries.length === 0) return <p className="muted">Nothing was recorded in this time. Try a longer range.</p>;
  return (
    <>
      <Table label="History" columns={['From', 'What', 'For', 'If it broke', 'Known by']}>
        {shown.map((entry, index) => (
          <tr key={index}>
            <td className="nowrap muted">
              <DateTime at={entry.at} />
            </td>
            {'label' in entry ? (
              <td colSpan={4}>
                <Prose>{entry.label}</Prose>
              </td>
            ) : (
              <>
                <td>{entry.span ? <StateBadge state={entry.span.state} plain /> : 'Not watched'}</td>
                <td className="nowrap">{duration(entry.to - entry.from)}</td>
                <td className="nowrap muted">{entry.span && FAIL_MODE_LABELS[entry.span.failMode]}</td>
                <td className="nowrap muted">{entry.span && ORIGIN_LABELS[entry.span.origin]}</td>
              </>
            )}
          </tr>
        ))}
      </Table>
      {pager}
    </>
  );
}
