import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { post } from '../../api/client.ts';
import { refetch } from '../../api/queries.ts';
import { Button, ErrorNote, Prose } from '../kit/index.ts';
import { AcceptDialog } from './AcceptDialog.tsx';
import type { PlacedFinding } from './FindingItem.tsx';

/** Accepts a finding with a reason, or reopens one that was accepted. */
export function AcceptButton({ finding, projects, guardId }: PlacedFinding): ReactNode {
  const [asking, setAsking] = useState(false);
  const change = useMutation({
    async mutationFn(reason: string | undefined) {
      const path = finding.accepted ? '/findings/reopen' : '/findings/accept';
      for (const project of projects) await post(path, { project, guardId, causeId: finding.causeId, reason });
      await refetch('status');
    },
    onSuccess: () => setAsking(false),
  });

  if (finding.accepted || finding.mayBeIntended) {
    const presetReason = finding.accepted ? undefined : 'Changed on purpose';
    return (
      <>
        <Button small busy={change.isPending} onClick={() => change.mutate(presetReason)}>
          {finding.accepted ? 'Reopen' : 'I changed it on purpose'}
        </Button>
        <ErrorNote error={change.error} />
      </>
    );
  }
  return (
    <>
      <Button small onClick={() => setAsking(true)}>
        Accept…
      </Button>
      {asking && (
        <AcceptDialog what="finding" request={change} onAccept={change.mutate} onClose={() => setAsking(false)}>
          <p>
            <Prose>{finding.consequence}</Prose>
          </p>
          <p className="muted">
            Accepting repairs nothing: it only ends the alarm. You can reopen the finding at any time.
          </p>
        </AcceptDialog>
      )}
    </>
  );
}
