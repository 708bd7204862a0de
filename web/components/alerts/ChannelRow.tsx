import { type ReactNode, useState } from 'react';
import {
  CHANNEL_LABELS,
  CHANNEL_STATUS_LABELS,
  type ChannelStatus,
  type ChannelTest,
  type ChannelView,
  channelName,
} from '../../../shared/alerts.ts';
import { count } from '../../../shared/wording.ts';
import { useAction } from '../../api/queries.ts';
import { Badge, Button, ConfirmDialog, ErrorNote, Prose, RelativeTime, type Tone } from '../kit/index.ts';

const TONES: Partial<Record<ChannelStatus, Tone>> = { failing: 'error', gone: 'error' };

export function ChannelRow({ channel }: { channel: ChannelView }): ReactNode {
  const { id, kind, destination, status } = channel;
  const [removing, setRemoving] = useState(false);
  const test = useAction<{ id: string }, ChannelTest>('/alerts/test');
  const remove = useAction<{ id: string }>('/alerts/remove');
  const desktop = useAction<{ on: boolean }>('/alerts/desktop');
  return (
    <div className="row spread">
      <div>
        <p className="row">
          <strong>{CHANNEL_LABELS[kind]}</strong>
          {destination && <span className="muted">{destination}</span>}
          <Badge tone={TONES[status]}>{CHANNEL_STATUS_LABELS[status]}</Badge>
        </p>
        <p className="muted small" role="status">
          {test.data && (test.data.ok ? 'The test was sent. ' : 'The test was not sent. ')}
          <Standing {...channel} />
        </p>
        <ErrorNote error={test.error ?? desktop.error} />
      </div>
      <div className="row">
        {status !== 'off' && (
          <Button small busy={test.isPending} onClick={() => test.mutate({ id })}>
            {status === 'unavailable' ? 'Check again' : 'Send a test'}
          </Button>
        )}
        {kind === 'desktop' ? (
          <Button small busy={desktop.isPending} onClick={() => desktop.mutate({ on: status === 'off' })}>
            {status === 'off' ? 'Turn on' : 'Turn off'}
          </Button>
        ) : (
          <Button small onClick={() => setRemoving(true)}>
            Remove…
          </Button>
        )}
      </div>
      {removing && (
        <ConfirmDialog
          title={`Remove ${channelName(channel)}?`}
          confirmLabel="Remove channel"
          danger
          busy={remove.isPending}
          error={remove.error}
          onConfirm={() => remove.mutate({ id })}
          onClose={() => setRemoving(false)}
        >
          <p>Its address is forgotten, and alerts that it has yet to take are dropped.</p>
        </ConfirmDialog>
      )}
    </div>
  );
}

function Standing({ status, problem, pending, lastSentAt }: ChannelView): ReactNode {
  if (status === 'off') return 'No notifications are shown.';
  if (problem) {
    const next = status === 'gone' ? 'Nothing more is sent until a test gets through.' : '';
    return (
      <Prose>{`${problem} ${next || (pending > 0 ? `${count(pending, 'alert')} will be tried again.` : '')}`}</Prose>
    );
  }
  if (lastSentAt === null) return 'Nothing has been sent yet.';
  return (
    <>
      Last sent <RelativeTime at={lastSentAt} />.
    </>
  );
}
