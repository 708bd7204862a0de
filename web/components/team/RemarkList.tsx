import { type ReactNode, useState } from 'react';
import type { Remark, Review } from '../../../shared/team.ts';
import { remarkLook } from '../../../shared/team-wording.ts';
import { Card, Mark, usePage } from '../kit/index.ts';
import { MachineLink } from './links.tsx';

const REMARKS_ON_A_PAGE = 8;
const MACHINES_AT_FIRST = 3;

export function RemarkList(props: { review: Review; remarks: Remark<string>[]; empty: string }): ReactNode {
  const [remarks, pager] = usePage(props.remarks, REMARKS_ON_A_PAGE, 'Items');
  return (
    <>
      <Card list>
        {remarks.length === 0 && <p className="muted">{props.empty}</p>}
        {remarks.map((remark) => (
          <RemarkItem key={remark.message} review={props.review} remark={remark} />
        ))}
      </Card>
      {pager}
    </>
  );
}

function RemarkItem({ review, remark }: { review: Review; remark: Remark<string> }): ReactNode {
  const [all, showAll] = useState(false);
  const ids = new Set(remark.machines);
  const machines = review.machines.filter(({ id }) => ids.has(id));
  const shown = all ? machines : machines.slice(0, MACHINES_AT_FIRST);
  return (
    <div className="team-remark">
      <Mark tone={remarkLook(remark.kind)} />
      <p className="wrap-anywhere">
        {shown.map((machine, index) => (
          <span key={machine.id}>
            <MachineLink review={review} machine={machine} />
            {index < machines.length - 1 ? ', ' : ': '}
          </span>
        ))}
        {shown.length < machines.length && (
          <>
            <button type="button" onClick={() => showAll(true)}>
              {machines.length - shown.length} more
            </button>
            {': '}
          </>
        )}
        {remark.message}
      </p>
    </div>
  );
}
