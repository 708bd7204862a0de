import { ClipboardCheck } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { LONGEST_NOTE, type Review } from '../../../shared/team.ts';
import { NO_CHANGES } from '../../../shared/team-wording.ts';
import { useAction } from '../../api/queries.ts';
import { Button, ConfirmDialog, DateTime, Field, Section, TextArea } from '../kit/index.ts';
import { RemarkList } from './RemarkList.tsx';

export function SignOffButton({ review }: { review: Review }): ReactNode {
  const [note, setNote] = useState<string | null>(null);
  const signOff = useAction<{ note: string }>('/team/sign-off');
  const close = (): void => setNote(null);
  return (
    <>
      <Button variant="primary" icon={ClipboardCheck} onClick={() => setNote('')}>
        Sign off…
      </Button>
      {note !== null && (
        <ConfirmDialog
          title="Sign off this review"
          confirmLabel="Mark as reviewed"
          busy={signOff.isPending}
          error={signOff.error}
          onConfirm={() => signOff.mutate({ note }, { onSuccess: close })}
          onClose={close}
        >
          <p>The next review opens on what has changed since. Signing off hides no problem.</p>
          <Field label="Note" hint={review.folder && 'It is kept in the team folder, where the team can read it.'}>
            <TextArea
              rows={3}
              maxLength={LONGEST_NOTE}
              value={note}
              onChange={(event) => setNote(event.target.value)}
            />
          </Field>
        </ConfirmDialog>
      )}
    </>
  );
}

export function SinceSignOff({ review }: { review: Review }): ReactNode {
  if (!review.lastSignOff) return null;
  const { at, by, note, changes } = review.lastSignOff;
  const description = (
    <>
      Signed off on {by}, <DateTime at={at} />
      {note && <>: “{note}”</>}
    </>
  );
  return (
    <Section title="Since the last sign-off" description={description}>
      <RemarkList review={review} remarks={changes} empty={NO_CHANGES} />
    </Section>
  );
}
