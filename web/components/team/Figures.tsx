import type { ReactNode } from 'react';
import { type Figures, PERIOD_DAYS, type Review } from '../../../shared/team.ts';
import {
  earlierFigure,
  FIGURES,
  lastHeard,
  machinesNote,
  machineTroubles,
  periodLabels,
  versionsOf,
} from '../../../shared/team-wording.ts';
import { useUrlParam } from '../../hooks/use-url-param.ts';
import { Section, Segmented, Table, usePage } from '../kit/index.ts';
import { MachineLink } from './links.tsx';
import { MachineStatusWord } from './StatusMark.tsx';

const MACHINES_ON_A_PAGE = 25;
const PERIODS = [
  { value: '1', label: '24 h' },
  { value: '7', label: '7 d' },
  { value: '30', label: '30 d' },
];

interface PeriodsProps {
  days: number;
  of: { current: Figures; previous: Figures };
  note: string;
}

export function Periods({ days, of, note }: PeriodsProps): ReactNode {
  const [, setDays] = useUrlParam('days');
  const labels = periodLabels(days);
  const choose = (value: string): void => setDays(Number(value) === PERIOD_DAYS.usual ? '' : value);
  return (
    <Section
      title="This period and the last"
      description={note}
      actions={<Segmented label="Period" options={PERIODS} value={String(days)} onChange={choose} />}
    >
      <Table label="This period and the last" columns={['Figure', labels.current, labels.previous]}>
        {FIGURES.map(({ label, show }) => (
          <tr key={label}>
            <th scope="row">{label}</th>
            <td>{show(of.current)}</td>
            <td className="muted">{show(of.previous)}</td>
          </tr>
        ))}
      </Table>
    </Section>
  );
}

export function MachineTable({ review }: { review: Review }): ReactNode {
  const [machines, pager] = usePage(review.machines, MACHINES_ON_A_PAGE, 'Machines');
  return (
    <Section title="Machines" description={machinesNote(review.days)} actions={pager}>
      <Table
        label="Machines"
        columns={['Machine', 'State', 'Last report', 'Claude Code', ...FIGURES.map(({ label }) => label)]}
      >
        {machines.map((machine) => (
          <tr key={machine.id}>
            <th scope="row" className="team-machine">
              <MachineLink review={review} machine={machine} />
            </th>
            <td>
              <MachineStatusWord machine={machine} />
              {machineTroubles(machine).map((trouble) => (
                <p key={trouble} className="muted team-trouble">
                  {trouble}
                </p>
              ))}
            </td>
            <td className="nowrap">{lastHeard(machine, review.at)}</td>
            <td>{versionsOf(machine)}</td>
            {FIGURES.map(({ label, show }) => (
              <td key={label} className="nowrap">
                {show(machine.current)}
                <p className="muted">{earlierFigure(machine, show)}</p>
              </td>
            ))}
          </tr>
        ))}
      </Table>
    </Section>
  );
}
