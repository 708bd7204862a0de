import { type ReactNode, useState } from 'react';
import { ConfirmDialog, Field, Input } from '../kit/index.ts';

export const LONGEST_REASON = 500;

interface Props {
  what: 'finding' | 'incident';
  request: { isPending: boolean; error: Error | null };
  onAccept(reason: string): void;
  onClose(): void;
  /** What accepting does, and what it does not. */
  children: ReactNode;
}

export function AcceptDialog({ what, request, onAccept, onClose, children }: Props): ReactNode {
  const [reason, setReason] = useState('');
  return (
    <ConfirmDialog
      title={`Accept this ${what}?`}
      confirmLabel={`Accept ${what}`}
      busy={request.isPending}
      disabled={!reason.trim()}
      error={request.error}
      onConfirm={() => onAccept(reason.trim())}
      onClose={onClose}
    >
      {children}
      <Field label="Reason" hint="Why this is all right. It is kept on record.">
        <Input value={reason} maxLength={LONGEST_REASON} onChange={(event) => setReason(event.target.value)} />
      </Field>
    </ConfirmDialog>
  );
}
