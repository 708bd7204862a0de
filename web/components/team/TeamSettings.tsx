import './team.css';
import { type ReactNode, useState } from 'react';
import { type Delivery, LONGEST_MACHINE_NAME, type TeamSettings as Settings } from '../../../shared/team.ts';
import { useAction, useApi } from '../../api/queries.ts';
import {
  Button,
  Callout,
  Card,
  Checkbox,
  Code,
  CodeBlock,
  ConfirmDialog,
  Disclosure,
  ErrorNote,
  Field,
  Input,
  Loaded,
  Path,
  RelativeTime,
  Section,
} from '../kit/index.ts';

export function TeamSettings(): ReactNode {
  const query = useApi<Settings>('team', '/team/settings');
  return (
    <Section title="Team" description="Nothing leaves this machine until you turn it on here.">
      <Loaded query={query}>
        {(settings) => (
          <Card list>
            <Sharing settings={settings} />
            <ReviewFolder settings={settings} />
            <Metrics settings={settings} />
          </Card>
        )}
      </Loaded>
    </Section>
  );
}

function Sharing({ settings: { sharing, machineName } }: { settings: Settings }): ReactNode {
  const [editing, setEditing] = useState(false);
  const stop = useAction('/team/stop');
  return (
    <div className="stack">
      <div className="setting">
        <div>
          <h3>Share a report</h3>
          <p className="muted">
            {sharing ? (
              <>
                Shared as {machineName} in <Path path={sharing.folder} />. <LastDelivery delivery={sharing} />
              </>
            ) : (
              "Keeps one file with your guards' names, states and history in a folder that the team syncs. It holds no prompt, command, hook output or path."
            )}
          </p>
        </div>
        <div className="row">
          <Button small onClick={() => setEditing(true)}>
            {sharing ? 'Change…' : 'Share…'}
          </Button>
          {sharing && (
            <Button small busy={stop.isPending} onClick={() => stop.mutate()}>
              Stop sharing
            </Button>
          )}
        </div>
      </div>
      {sharing?.problem && <Callout tone="warning">{sharing.problem} guardwatch keeps trying.</Callout>}
      <ErrorNote error={stop.error} />
      {editing && <ShareDialog folder={sharing?.folder ?? ''} name={machineName} onClose={() => setEditing(false)} />}
    </div>
  );
}

function ShareDialog(props: { folder: string; name: string; onClose(): void }): ReactNode {
  const [folder, setFolder] = useState(props.folder);
  const [name, setName] = useState(props.name);
  const share = useAction<{ folder: string; name: string }>('/team/share');
  return (
    <ConfirmDialog
      title="Share this machine's report"
      confirmLabel="Share the report"
      wide
      busy={share.isPending}
      error={share.error}
      onConfirm={() => share.mutate({ folder: folder.trim(), name }, { onSuccess: props.onClose })}
      onClose={props.onClose}
    >
      <Field label="Team folder" hint="A synced drive or a git checkout. guardwatch does not commit or push.">
        <Input
          mono
          required
          placeholder="~/Shared/guardwatch"
          value={folder}
          onChange={(event) => setFolder(event.target.value)}
        />
      </Field>
      <Field label="This machine's name">
        <Input
          required
          maxLength={LONGEST_MACHINE_NAME}
          value={name}
          onChange={(event) => setName(event.target.value)}
        />
      </Field>
      <Disclosure summary="Preview the exact file">
        <Preview name={name} />
      </Disclosure>
    </ConfirmDialog>
  );
}

function Preview({ name }: { name: string }): ReactNode {
  const query = useApi<unknown>('team', `/team/preview?${new URLSearchParams({ name })}`, { keepPrevious: true });
  return (
    <div className="team-preview">
      <Loaded query={query}>{(report) => <CodeBlock copy>{JSON.stringify(report, null, 2)}</CodeBlock>}</Loaded>
    </div>
  );
}

function ReviewFolder({ settings: { reviewFolder, sharing } }: { settings: Settings }): ReactNode {
  const [typed, setTyped] = useState<string | null>(null);
  const choose = useAction<{ folder: string | null }>('/team/folder');
  const shown = reviewFolder ?? sharing?.folder;
  const close = (): void => setTyped(null);
  return (
    <div className="setting">
      <div>
        <h3>Review a team</h3>
        <p className="muted">The Team page shows {shown ? <Path path={shown} /> : 'this machine alone'}.</p>
      </div>
      <Button small onClick={() => setTyped(reviewFolder ?? '')}>
        Choose a folder…
      </Button>
      {typed !== null && (
        <ConfirmDialog
          title="Review a team"
          confirmLabel="Show this folder"
          busy={choose.isPending}
          error={choose.error}
          onConfirm={() => choose.mutate({ folder: typed.trim() || null }, { onSuccess: close })}
          onClose={close}
        >
          <Field
            label="Folder to review"
            hint="Reviewing shares nothing. Leave it empty for the folder that you share to."
          >
            <Input mono value={typed} onChange={(event) => setTyped(event.target.value)} />
          </Field>
        </ConfirmDialog>
      )}
    </div>
  );
}

function Metrics({ settings: { metrics } }: { settings: Settings }): ReactNode {
  const turn = useAction<{ on: boolean }>('/team/metrics');
  return (
    <div className="stack">
      <div>
        <Checkbox
          checked={turn.isPending ? turn.variables.on : metrics !== null}
          onChange={(event) => turn.mutate({ on: event.target.checked })}
        >
          Push guard states to an OpenTelemetry collector
        </Checkbox>
        <p className="muted">
          For fleets too large for a folder. The address comes from <Code>OTEL_EXPORTER_OTLP_ENDPOINT</Code> in the
          daemon's environment. {metrics && <LastDelivery delivery={metrics} />}
        </p>
      </div>
      {metrics?.problem && <Callout tone="warning">{metrics.problem}</Callout>}
      <ErrorNote error={turn.error} />
    </div>
  );
}

function LastDelivery({ delivery }: { delivery: Delivery }): ReactNode {
  return (
    delivery.succeededAt !== null && (
      <>
        Last sent <RelativeTime at={delivery.succeededAt} />.
      </>
    )
  );
}
