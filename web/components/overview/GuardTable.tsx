import './GuardTable.css';
import { type ReactNode, useEffect, useState } from 'react';
import { useInView } from '../../hooks/use-in-view.ts';
import { useNow } from '../../hooks/use-now.ts';
import { Button, Path } from '../kit/index.ts';
import { projectName } from '../project-name.ts';
import type { Range } from '../timeline/ranges.ts';
import { TimelineAxis } from '../timeline/TimelineBand.tsx';
import { GuardLines } from './GuardLines.tsx';
import type { Group } from './rows.ts';

/** Rows are drawn this many at a time, as the reader nears the end of them. */
export const STEP = 25;

export function GuardTable({ groups, range }: { groups: Group[]; range: Range }): ReactNode {
  const [limit, setLimit] = useState(STEP);
  const shown: Group[] = [];
  let total = 0;
  for (const { project, rows } of groups) {
    if (total < limit) shown.push({ project, rows: rows.slice(0, limit - total) });
    total += rows.length;
  }
  return (
    <div className="card guard-table">
      <table aria-label="Guards, worst first">
        <Heading range={range} />
        {shown.map(({ project, rows }) => (
          <tbody key={project ?? ''}>
            <tr className="guard-group">
              <th colSpan={5} scope="rowgroup">
                <strong>{project ? projectName(project) : 'Across projects'}</strong>
                <span>{project ? <Path path={project} /> : 'From user and managed settings, and plugins'}</span>
              </th>
            </tr>
            {rows.map((row) => (
              <GuardLines key={row.key} row={row} length={range.length} />
            ))}
          </tbody>
        ))}
      </table>
      {total > limit && <More key={limit} left={total - limit} onMore={() => setLimit(limit + STEP)} />}
    </div>
  );
}

function Heading({ range }: { range: Range }): ReactNode {
  const now = useNow();
  return (
    <thead>
      <tr>
        <th className="guard-state">State</th>
        <th className="guard-name">Guard</th>
        <th className="guard-mode">If it breaks</th>
        <th className="guard-history">
          <span className="visually-hidden">History</span>
          <TimelineAxis from={now - range.length} to={now} />
        </th>
        <th className="guard-probed">Probed</th>
      </tr>
    </thead>
  );
}

function More({ left, onMore }: { left: number; onMore(): void }): ReactNode {
  const [ref, near] = useInView(600);
  useEffect(() => {
    if (near) onMore();
  }, [near, onMore]);
  return (
    <div ref={ref} className="guard-more">
      <Button variant="quiet" onClick={onMore}>
        Show more ({left} left)
      </Button>
    </div>
  );
}
