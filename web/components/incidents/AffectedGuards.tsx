import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { AffectedGuard } from '../../../shared/incident.ts';
import { Badge, Section, StateBadge, Table, usePage } from '../kit/index.ts';
import { projectName } from '../project-name.ts';
import { Lasted } from './Lasted.tsx';

const GUARDS_ON_A_PAGE = 12;

export function AffectedGuards({ guards }: { guards: AffectedGuard[] }): ReactNode {
  const [shown, pager] = usePage(guards, GUARDS_ON_A_PAGE, 'Guards');
  if (guards.length === 0) return null;
  return (
    <Section title="Affected guards" actions={pager}>
      <Table label="Affected guards" columns={['Guard', 'State now']}>
        {shown.map(({ id, name, project, state, from, to }) => (
          <tr key={id}>
            <th scope="row" className="wrap-anywhere">
              {state ? <Link href={`/guards/${id}`}>{name}</Link> : name}{' '}
              <span className="muted" title={project}>
                in {projectName(project)}
              </span>
            </th>
            <td className="nowrap">
              {state ? (
                <StateBadge state={state} plain />
              ) : (
                <Badge tone="off" plain>
                  No longer set up
                </Badge>
              )}
              <p className="muted">
                Affected for <Lasted from={from} to={to} />
              </p>
            </td>
          </tr>
        ))}
      </Table>
    </Section>
  );
}
