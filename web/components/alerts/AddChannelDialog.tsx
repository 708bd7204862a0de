import { type ReactNode, useState } from 'react';
import { type AddedChannel, CHANNEL_LABELS, type RemoteKind } from '../../../shared/alerts.ts';
import { useAction } from '../../api/queries.ts';
import { ConfirmDialog, Field, Input, Segmented } from '../kit/index.ts';

const HELP: Record<RemoteKind, { example: string; hint: string }> = {
  slack: {
    example: 'https://hooks.slack.com/services/…',
    hint: 'In a Slack app, turn on Incoming Webhooks and add one for your channel.',
  },
  discord: {
    example: 'https://discord.com/api/webhooks/…',
    hint: "In the channel's settings, open Integrations, then Webhooks, and copy the address.",
  },
  ntfy: {
    example: 'https://ntfy.sh/your-topic',
    hint: 'Anyone who knows the topic can read it, so make it hard to guess.',
  },
  webhook: { example: 'https://example.com/guardwatch', hint: 'It gets signed JSON when an incident opens and ends.' },
};
const KINDS = (Object.keys(HELP) as RemoteKind[]).map((value) => ({ value, label: CHANNEL_LABELS[value] }));

export function AddChannelDialog(props: { onAdded(channel: AddedChannel): void; onClose(): void }): ReactNode {
  const [kind, setKind] = useState<RemoteKind>('slack');
  const [url, setUrl] = useState('');
  const add = useAction<{ kind: RemoteKind; url: string }, AddedChannel>('/alerts/add');
  function onSuccess(channel: AddedChannel): void {
    props.onAdded(channel);
    props.onClose();
  }
  return (
    <ConfirmDialog
      title="Add an alert channel"
      confirmLabel="Add channel"
      busy={add.isPending}
      disabled={!url.trim()}
      error={add.error}
      onConfirm={() => add.mutate({ kind, url }, { onSuccess })}
      onClose={props.onClose}
    >
      <div>
        <Segmented<RemoteKind> label="Kind of channel" options={KINDS} value={kind} onChange={setKind} />
      </div>
      <Field label="Address" hint={`${HELP[kind].hint} The address is a secret, and is not shown again.`}>
        <Input mono value={url} placeholder={HELP[kind].example} onChange={(event) => setUrl(event.target.value)} />
      </Field>
    </ConfirmDialog>
  );
}
