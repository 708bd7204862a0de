import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import type { Browser } from '../../../shared/status.ts';
import { post } from '../../api/client.ts';
import { storeToken } from '../../api/connection.ts';
import { refetch, useApi } from '../../api/queries.ts';
import { Badge, Button, Card, Code, ConfirmDialog, DateTime, Loaded, Section } from '../kit/index.ts';

export function BrowserSettings(): ReactNode {
  const browsers = useApi<Browser[]>('status', '/browsers');
  return (
    <Section
      title="Paired browsers"
      description={
        <>
          Only these can open this dashboard. Add one with <Code>guardwatch open</Code>.
        </>
      }
    >
      <Loaded query={browsers}>
        {(list) => (
          <Card list>
            {list.map((browser) => (
              <PairedBrowser key={browser.id} {...browser} />
            ))}
          </Card>
        )}
      </Loaded>
    </Section>
  );
}

function PairedBrowser({ id, label, pairedAt, current }: Browser): ReactNode {
  const [asking, setAsking] = useState(false);
  const revoke = useMutation({
    mutationFn: () => post('/browsers/revoke', { id }),
    onSuccess: () => (current ? storeToken(null) : refetch('status')),
  });
  return (
    <div className="setting">
      <div>
        <p>
          <strong>{label}</strong> {current && <Badge>This browser</Badge>}
        </p>
        <p className="muted small">
          Paired <DateTime at={pairedAt} />
        </p>
      </div>
      <Button small onClick={() => setAsking(true)}>
        Unpair…
      </Button>
      {asking && (
        <ConfirmDialog
          title={current ? 'Unpair this browser?' : `Unpair ${label}?`}
          confirmLabel="Unpair browser"
          danger
          busy={revoke.isPending}
          error={revoke.error}
          onConfirm={() => revoke.mutate()}
          onClose={() => setAsking(false)}
        >
          <p>
            It loses the dashboard at once, until you run <Code>guardwatch open</Code> again.
          </p>
        </ConfirmDialog>
      )}
    </div>
  );
}
