import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { GuardRow } from '../../../shared/status.ts';
import { count } from '../../../shared/wording.ts';
import { coverage } from '../guard/wording.ts';
import { Badge, Disclosure, Table, usePage } from '../kit/index.ts';
import { projectName } from '../project-name.ts';
import { toRows } from './rows.ts';

const HELPERS_ON_A_PAGE = 20;

export function Helpers({ helpers }: { helpers: GuardRow[] }): ReactNode {
  const rows = toRows(helpers)
    .map(({ key, worst, copies }) => ({ key, copies, helper: copies.find(({ headline }) => headline) ?? worst }))
    .sort((a, b) => Number(!a.helper.headline) - Number(!b.helper.headline));
  const flagged = rows.filter(({ helper }) => helper.headline).length;
  const [shown, pager] = usePage(rows, HELPERS_ON_A_PAGE, 'Helpers');
  if (rows.length === 0) return null;
  return (
    <Disclosure
      summary={
        <span className="row">
          {count(rows.length, 'helper')}{' '}
          {flagged > 0 && (
            <Badge tone="warning" plain>
              {flagged} with a problem
            </Badge>
          )}
        </span>
      }
    >
      <p className="muted small">
        Helpers, such as formatters and loggers, are not meant to refuse anything, so a call should go on when one
        fails.
      </p>
      <Table label="Helpers" columns={['Helper', 'Runs on', 'Project', 'Problem']}>
        {shown.map(({ key, helper, copies }) => (
          <tr key={key}>
            <th scope="row">
              <Link href={`/guards/${helper.id}`}>{helper.name}</Link>
            </th>
            <td className="muted">{coverage(helper)}</td>
            <td className="muted">{copies.length > 1 ? `${copies.length} projects` : projectName(helper.project)}</td>
            <td className="muted">
              {helper.headline ? (
                <Badge tone="warning" plain>
                  {helper.headline}
                </Badge>
              ) : (
                'None found'
              )}
            </td>
          </tr>
        ))}
      </Table>
      {pager}
    </Disclosure>
  );
}
