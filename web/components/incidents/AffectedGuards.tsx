import { type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import type { AffectedGuard } from '../../../shared/incident.ts';
import { Badge, Button, Section, StateBadge, Table } from '../kit/index.ts';
import { projectName } from '../project-name.ts';
import { Lasted } from './Lasted.tsx';

const SHOWN_AT_FIRST = 12;

export function AffectedGuards({ guards }: { guards: AffectedGuard[] }): ReactNode {
  const [all, setAll] = useState(false);
  if (guards.length === 0) return null;
  const shown = all ? guards : guards.slice(0, SHOWN_AT_FIRST);
  return (
    <Section
      title="Affected guards"
      actions={
        shown.length < guards.length && (
          <Button small onClick={() => setAll(true)}>
            Show all {guards.length}
          </Button>
        )
      }
    >
      <Table label="Affected guards" columns={['Guard', 'State now', 'Project', 'Affected for']}>
        {shown.map(({ id, name, project, state, from, to }) => (
          <tr key={id}>
            <td className="nowrap">{state ? <Link href={`/guards/${id}`}>{name}</Link> : name}</td>
            <td className="nowrap">
              {state ? (
                <StateBadge state={state} plain />
              ) : (
                <Badge tone="off" plain>
                  Not listed
                </Badge>
              )}
            </td>
            <td title={project}>{projectName(project)}</td>
            <td className="nowrap">
              <Lasted from={from} to={to} />
            </td>
          </tr>
        ))}
      </Table>
    </Section>
  );
}
