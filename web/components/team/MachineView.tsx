import type { ReactNode } from 'react';
import { FAIL_MODE_LABELS, STATE_LABELS } from '../../../shared/states.ts';
import type { Span } from '../../../shared/status.ts';
import type { Review, TeamGuard, TeamMachine } from '../../../shared/team.ts';
import { compareCells, statusOf } from '../../../shared/team-grid.ts';
import {
  incidentTitle,
  lastHeard,
  listed,
  remarkLists,
  troubles,
  UNOBSERVED_NOTE,
  versionsOf,
} from '../../../shared/team-wording.ts';
import { DAY } from '../../../shared/time.ts';
import { duration } from '../../../shared/wording.ts';
import { useApi } from '../../api/queries.ts';
import { useUrlParam } from '../../hooks/use-url-param.ts';
import { coverage } from '../guard/wording.ts';
import { Callout, Card, DateTime, ErrorNote, PageHeader, Section, Table, usePage } from '../kit/index.ts';
import { RangePicker, useRange } from '../timeline/RangePicker.tsx';
import { TimelineAxis, TimelineBand } from '../timeline/TimelineBand.tsx';
import { TimelineLegend } from '../timeline/TimelineLegend.tsx';
import { Periods } from './Figures.tsx';
import { teamHref } from './links.tsx';
import { RemarkList } from './RemarkList.tsx';
import { MachineStatusWord, StatusWord } from './StatusMark.tsx';

const GUARDS_ON_A_PAGE = 40;

interface Props {
  review: Review;
  machine: TeamMachine;
}

export function MachineView({ review, machine }: Props): ReactNode {
  const remarks = remarkLists(review)
    .flatMap((list) => list.remarks)
    .filter((remark) => remark.machines.includes(machine.id))
    .map((remark) => ({ ...remark, machines: [] }));
  return (
    <>
      <PageHeader
        title={machine.label}
        badge={<MachineStatusWord machine={machine} />}
        back={{ href: teamHref(review), label: 'Team' }}
      >
        Last report: {lastHeard(machine, review.at).toLowerCase()}. Claude Code: {versionsOf(machine).toLowerCase()}.
      </PageHeader>
      {machine.status === 'not-heard-from' && (
        <Callout tone="unproven" title="Nothing is known about this machine's guards now">
          It may be switched off, guardwatch may not be running on it, or its folder may have stopped syncing.
        </Callout>
      )}
      {[...new Set(machine.findings.map(({ project }) => project))].map((project) => {
        const titles = troubles(machine.findings.filter((finding) => finding.project === project));
        return (
          titles.length > 0 && (
            <Callout key={project} tone="warning" title={`In ${project}`}>
              {titles.join('; ')}
            </Callout>
          )
        );
      })}
      {remarks.length > 0 && <RemarkList review={review} remarks={remarks} empty="" />}
      {machine.guards.length > 0 && <Timelines review={review} machine={machine} />}
      <Periods days={review.days} of={machine} note={UNOBSERVED_NOTE} />
      {machine.incidents.length > 0 && <Incidents review={review} machine={machine} />}
    </>
  );
}

function Timelines({ review, machine }: Props): ReactNode {
  const [chosen] = useUrlParam('guard');
  const range = useRange(Date.now() - review.days * DAY);
  const period = { from: review.at - range.length, to: review.at };
  const ordered = machine.guards.toSorted(
    (a, b) => Number(b.row === chosen) - Number(a.row === chosen) || compareCells(statusOf(a), statusOf(b)),
  );
  const [guards, pager] = usePage(ordered, GUARDS_ON_A_PAGE, 'Guards');
  const wanted = new URLSearchParams({ machine: machine.id, ids: guards.map(({ id }) => id).join(',') });
  const timelines = useApi<Record<string, Span[]>>('team', `/team/timelines?${wanted}`, { keepPrevious: true });
  return (
    <Section
      title="Guards"
      description="The cause and the remedy of a problem are on that machine's own dashboard."
      actions={<RangePicker range={range} />}
    >
      <ErrorNote error={timelines.error} />
      <Card list>
        <div className="team-guard team-axis">
          <TimelineAxis {...period} />
        </div>
        {guards.map((guard) => (
          <div key={guard.id} className="team-guard" data-chosen={guard.row === chosen}>
            <StatusWord status={statusOf(guard)} />
            <GuardFacts guard={guard} />
            <TimelineBand spans={timelines.data?.[guard.id] ?? []} {...period} />
          </div>
        ))}
      </Card>
      <TimelineLegend statesOnly />
      {pager}
    </Section>
  );
}

function GuardFacts({ guard }: { guard: TeamGuard }): ReactNode {
  const { name, project, failMode, scriptHash, lastReportedState, findings } = guard;
  return (
    <div className="wrap-anywhere">
      <strong>{name}</strong> <span className="muted">in {project}</span>
      <p className="muted small">
        {coverage(guard)} · script <code>{scriptHash.slice(0, 7)}</code> ·{' '}
        {lastReportedState
          ? `last reported as “${STATE_LABELS[lastReportedState]}”`
          : `if it breaks: ${FAIL_MODE_LABELS[failMode].toLowerCase()}`}
      </p>
      {!lastReportedState && <p className="small">{troubles(findings).join('; ')}</p>}
    </div>
  );
}

function Incidents({ review, machine }: Props): ReactNode {
  const [incidents, pager] = usePage(machine.incidents, GUARDS_ON_A_PAGE, 'Incidents');
  const names = (ids: string[]): string[] => [
    ...new Set(machine.guards.filter(({ id }) => ids.includes(id)).map(({ name }) => name)),
  ];
  return (
    <Section title="Incidents in this period" actions={pager}>
      <Table label="Incidents" columns={['What happened', 'Guards', 'Began', 'Lasted']}>
        {incidents.map(({ id, kind, guardIds, openedAt, resolvedAt }) => (
          <tr key={id}>
            <th scope="row">{incidentTitle(kind)}</th>
            <td>{listed(names(guardIds))}</td>
            <td className="nowrap">
              <DateTime at={openedAt} />
            </td>
            <td className="nowrap">
              {resolvedAt === null ? `${duration(review.at - openedAt)}, not ended` : duration(resolvedAt - openedAt)}
            </td>
          </tr>
        ))}
      </Table>
    </Section>
  );
}
