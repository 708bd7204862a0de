import type { ReactNode } from 'react';
import type { FaultResult } from '../../../shared/guard.ts';
import { Badge, Prose, Section, Table, type Tone } from '../kit/index.ts';

const RESULTS: Record<FaultResult['result'], [Tone, string]> = {
  'lets-through': ['warning', 'Gets through'],
  stops: ['good', 'Is refused'],
  'not-staged': ['unproven', 'Not tested'],
};

export function Faults({ faults }: { faults: FaultResult[] }): ReactNode {
  if (faults.length === 0) return null;
  return (
    <Section title="What if it breaks?" description="guardwatch broke a copy of the guard in each of these ways.">
      <Table label="Faults" columns={['If', 'A call that it should stop']}>
        {faults.map(({ kind, subject, label, result }) => (
          <tr key={`${kind} ${subject} ${label}`}>
            <th scope="row">
              <Prose>{label}</Prose>
            </th>
            <td>
              <Badge tone={RESULTS[result][0]} plain>
                {RESULTS[result][1]}
              </Badge>
            </td>
          </tr>
        ))}
      </Table>
    </Section>
  );
}
