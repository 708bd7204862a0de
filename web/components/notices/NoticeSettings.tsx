import './notices.css';
import { type ReactNode, useState } from 'react';
import { type ImportStatus, MOST_KEEP_DAYS } from '../../../shared/notice.ts';
import { count } from '../../../shared/wording.ts';
import { useAction, useApi } from '../../api/queries.ts';
import { Button, Card, ConfirmDialog, ErrorNote, Input, Loaded, Section } from '../kit/index.ts';
import { ImportReport } from './ImportNotes.tsx';

export function NoticeSettings(): ReactNode {
  return (
    <Section
      title="Notices"
      description="Claude Code deletes its transcripts after 30 days; notices stay. No prompt and no tool output is stored, and secrets are redacted."
    >
      <Loaded query={useApi<ImportStatus>('notices', '/notices/import')}>
        {(status) => (
          <Card list>
            <Retention keepDays={status.keepDays} />
            <Erase />
            <ImportReport status={status} />
          </Card>
        )}
      </Loaded>
    </Section>
  );
}

function Retention({ keepDays }: { keepDays: number }): ReactNode {
  const [typed, setTyped] = useState(String(keepDays));
  const save = useAction<{ keepDays: number }>('/notices/retention');
  const days = Number(typed);
  return (
    <form
      className="row notice-days"
      onSubmit={(event) => {
        event.preventDefault();
        save.mutate({ keepDays: days });
      }}
    >
      <label className="row" htmlFor="keep-days">
        Keep notices for
        <Input
          id="keep-days"
          type="number"
          required
          min={1}
          max={MOST_KEEP_DAYS}
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
        />
        days
      </label>
      <Button small type="submit" busy={save.isPending} disabled={days === keepDays}>
        Save
      </Button>
      {days > 0 && days < keepDays && <span className="muted small">Older notices will be deleted at once.</span>}
      <ErrorNote error={save.error} />
    </form>
  );
}

function Erase(): ReactNode {
  const [asking, setAsking] = useState(false);
  const erase = useAction<object, { erased: number }>('/notices/erase');
  return (
    <div className="row spread">
      <span role="status">
        {erase.data
          ? `Erased the text of ${count(erase.data.erased, 'notice')}.`
          : 'Each notice holds the command that it is about, and what the hook printed.'}
      </span>
      <Button small onClick={() => setAsking(true)}>
        Erase command text…
      </Button>
      {asking && (
        <ConfirmDialog
          danger
          title="Erase the stored command text?"
          confirmLabel="Erase text"
          busy={erase.isPending}
          error={erase.error}
          onConfirm={() => erase.mutate({}, { onSuccess: () => setAsking(false) })}
          onClose={() => setAsking(false)}
        >
          <p>
            Commands, paths and hook output go from every notice, for good. Times, causes and counts stay, and Claude
            Code’s own transcripts are not touched.
          </p>
        </ConfirmDialog>
      )}
    </div>
  );
}
