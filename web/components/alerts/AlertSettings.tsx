import { Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { AddedChannel, ChannelView } from '../../../shared/alerts.ts';
import { useApi } from '../../api/queries.ts';
import { Button, Callout, Card, Code, CodeBlock, Loaded, Section } from '../kit/index.ts';
import { AddChannelDialog } from './AddChannelDialog.tsx';
import { ChannelRow } from './ChannelRow.tsx';

export function AlertSettings(): ReactNode {
  const query = useApi<{ channels: ChannelView[] }>('alerts', '/alerts');
  const [adding, setAdding] = useState(false);
  const [added, setAdded] = useState<AddedChannel | null>(null);
  return (
    <Section
      title="Alerts"
      description={
        <>
          Where you hear of an incident: once when it opens, and once when it ends. They are sent only while guardwatch
          runs; <Code>guardwatch service install</Code> starts it at login.
        </>
      }
    >
      {added?.secret && (
        <Callout
          title="Copy the webhook's signing secret. It is shown only this once."
          actions={
            <Button small onClick={() => setAdded(null)}>
              Done
            </Button>
          }
        >
          <CodeBlock copy>{added.secret}</CodeBlock>
        </Callout>
      )}
      <Loaded query={query}>
        {({ channels }) => (
          <Card list>
            {channels.map((channel) => (
              <ChannelRow key={channel.id} channel={channel} />
            ))}
          </Card>
        )}
      </Loaded>
      <Button icon={Plus} onClick={() => setAdding(true)}>
        Add a channel…
      </Button>
      {adding && <AddChannelDialog onAdded={setAdded} onClose={() => setAdding(false)} />}
    </Section>
  );
}
