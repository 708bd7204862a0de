import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { post } from '../../api/client.ts';
import { refetch } from '../../api/queries.ts';
import { Button, ConfirmDialog, ErrorNote, Field, Input, Prose } from '../kit/index.ts';
import type { PlacedFinding } from './FindingItem.tsx';

/** Accepts a finding with a reason, or reopens one that was accepted. */
export function AcceptButton({ finding, projects, guardId }: PlacedFinding): ReactNode {
  const [asking, setAsking] = useState(false);
  const [reason, setReason] = useState('');
  const change = useMutation({
    async mutationFn(reason: string | undefined) {
      const path = finding.accepted ? '/findings/reopen' : '/findings/accept';
      for (const project of projects) await post(path, { project, guardId, causeId: finding.causeId, reason });
      await refetch('status');
    },
    onSuccess: () => setAsking(false),
  });

  if (finding.accepted || finding.rule === 'stopped-denying') {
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
        <ConfirmDialog
          title="Accept this finding?"
          confirmLabel="Accept finding"
          busy={change.isPending}
          disabled={!reason.trim()}
          error={change.error}
          onConfirm={() => change.mutate(reason.trim())}
          onClose={() => setAsking(false)}
        >
          <p>
            <Prose>{finding.consequence}</Prose>
          </p>
          <p className="muted">
            That stays true, but it will raise no alarm and no longer count against a state. You can reopen it any time.
          </p>
          <Field label="Reason">
            <Input value={reason} maxLength={500} onChange={(event) => setReason(event.target.value)} />
          </Field>
        </ConfirmDialog>
      )}
    </>
  );
}
