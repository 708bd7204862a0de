import { ChevronRight } from 'lucide-react';
import { memo, type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import { FAIL_MODE_LABELS, isBroken } from '../../../shared/states.ts';
import type { GuardRow } from '../../../shared/status.ts';
import { count } from '../../../shared/wording.ts';
import { useRowHistory } from '../../api/timelines.ts';
import { useInView } from '../../hooks/use-in-view.ts';
import { coverage } from '../guard/wording.ts';
import { RelativeTime, StateBadge } from '../kit/index.ts';
import { projectName } from '../project-name.ts';
import { TimelineBand } from '../timeline/TimelineBand.tsx';
import { type Row, splitCopies } from './rows.ts';

/** A row's line and, once it is opened, a line for each project where the guard stands differently. */
export function GuardLines({ row, length }: { row: Row; length: number }): ReactNode {
  const [open, setOpen] = useState(false);
  const { worst, copies } = row;
  const { usual, differing } = splitCopies(copies);
  const main = { guard: worst, length, label: worst.name, forFamily: copies.length > 1 };
  if (differing.length === 0) {
    const where = copies.length > 1 ? `in ${copies.length} projects` : `in ${projectName(worst.project)}`;
    return <Line {...main} where={row.project ? undefined : where} />;
  }
  const alike = copies.filter(({ state }) => state === worst.state).length;
  const typical = usual[0] as GuardRow;
  const others = usual.length > 1 ? `and ${count(usual.length - 1, 'other')}` : undefined;
  return (
    <>
      <Line {...main}>
        <button type="button" className="guard-toggle" aria-expanded={open} onClick={() => setOpen(!open)}>
          <ChevronRight size={13} aria-hidden />
          in {alike} of {copies.length} projects
        </button>
      </Line>
      {open && (
        <>
          {differing.map((copy) => (
            <Line key={copy.id} guard={copy} length={length} label={projectName(copy.project)} nested />
          ))}
          <Line guard={typical} length={length} label={projectName(typical.project)} where={others} nested />
        </>
      )}
    </>
  );
}

interface LineProps {
  guard: GuardRow;
  length: number;
  label: string;
  /** The band shows the worst state among the guard's copies at each moment. */
  forFamily?: boolean;
  where?: string;
  nested?: boolean;
  children?: ReactNode;
}

const Line = memo(function Line(props: LineProps): ReactNode {
  const { guard, length, label, forFamily, where, nested, children } = props;
  const cause = isBroken(guard.state) || guard.state === 'at-risk' ? guard.headline : null;
  const about = [!nested && coverage(guard), guard.asksFirst && 'asks first', cause].filter(Boolean);
  return (
    <tr className="guard-line" data-nested={nested}>
      <td className="guard-state">
        <StateBadge state={guard.state} plain />
      </td>
      <th className="guard-name" scope="row">
        <Link href={`/guards/${guard.id}`}>{label}</Link> {where && <span className="guard-where">{where}</span>}
        {children}
        <p>{about.join(' · ')}</p>
      </th>
      <td className="guard-mode">{guard.state === 'off' ? '–' : FAIL_MODE_LABELS[guard.failMode]}</td>
      <HistoryCell
        id={forFamily ? guard.family : guard.id}
        length={length}
        standing={`${guard.state} ${guard.failMode}`}
      />
      <td className="guard-probed">
        {guard.probing ? 'Probing…' : guard.lastProbeAt ? <RelativeTime at={guard.lastProbeAt} /> : 'Never'}
      </td>
    </tr>
  );
});

const PENDING = <div className="band-pending" />;

interface BandProps {
  id: string;
  length: number;
  standing: string;
}

/** Only rows within a few screens have a band: a usual list is whole, as for printing, and a long one stays cheap. */
function HistoryCell(props: BandProps): ReactNode {
  const [ref, inView] = useInView(2500);
  return (
    <td ref={ref} className="guard-history">
      {inView ? <Band {...props} /> : PENDING}
    </td>
  );
}

function Band({ id, length, standing }: BandProps): ReactNode {
  const history = useRowHistory(id, length, standing).data;
  return history ? <TimelineBand {...history} /> : PENDING;
}
