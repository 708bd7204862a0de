import { Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import type { GuardDetail } from '../../../shared/guard.ts';
import type { RepairRun } from '../../../shared/repair.ts';
import { useAction, useApi } from '../../api/queries.ts';
import { Badge, Button, Card, DateTime, Disclosure, ErrorNote, Section } from '../kit/index.ts';
import { FileDiffs, RepairList } from './RepairParts.tsx';

/** The repairs that bore on a guard, newest first. */
export function GuardRepairs({ guard }: { guard: GuardDetail }): ReactNode {
  // The status changes too when `guardwatch fix` has run in a terminal.
  const runs = useApi<{ runs: RepairRun[] }>('status', `/repairs?guardId=${guard.id}`).data?.runs ?? [];
  if (runs.length === 0) return null;
  return (
    <Section
      title="Repairs"
      description="What was applied together is undone together, unless a file has changed since."
    >
      <Card list>
        {runs.map((run) => (
          <Run key={run.id} run={run} />
        ))}
      </Card>
    </Section>
  );
}

function Run({ run: { id, at, undoneAt, repairs, files } }: { run: RepairRun }): ReactNode {
  const undo = useAction<object>(`/repairs/${id}/undo`);
  return (
    <article className="stack">
      <div className="row spread">
        <span className="muted small">
          <DateTime at={at} />
        </span>
        {undoneAt === null ? (
          <Button small icon={Undo2} busy={undo.isPending} onClick={() => undo.mutate({})}>
            Undo
          </Button>
        ) : (
          <Badge>Undone</Badge>
        )}
      </div>
      <RepairList repairs={repairs} />
      <ErrorNote error={undo.error} />
      <Disclosure summary="What changed">
        <FileDiffs files={files} />
      </Disclosure>
    </article>
  );
}
