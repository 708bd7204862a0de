import { BellOff, BellRing, Check } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { endsWhenAcknowledged, type Incident, isSnoozed } from '../../../shared/incident.ts';
import { DAY, HOUR } from '../../../shared/time.ts';
import { useAction } from '../../api/queries.ts';
import { useNow } from '../../hooks/use-now.ts';
import { AcceptDialog, LONGEST_REASON } from '../findings/AcceptDialog.tsx';
import { Button, ConfirmDialog, ErrorNote, Field, formatTime, Input, Select } from '../kit/index.ts';

const SNOOZES: [label: string, ms: number][] = [
  ['1 hour', HOUR],
  ['4 hours', 4 * HOUR],
  ['1 day', DAY],
  ['1 week', 7 * DAY],
];

interface DialogProps {
  path: string;
  onClose(): void;
}

export function IncidentActions({ incident }: { incident: Incident }): ReactNode {
  const path = `/incidents/${incident.id}`;
  const [dialog, setDialog] = useState<'snooze' | 'accept' | null>(null);
  const acknowledge = useAction<object>(`${path}/acknowledge`);
  const wake = useAction<{ until: null }>(`${path}/snooze`);
  const snoozed = isSnoozed(incident, useNow());
  const isChange = endsWhenAcknowledged(incident.kind);
  const onClose = () => setDialog(null);
  return (
    <>
      {(isChange || incident.acknowledgedAt === null) && (
        <Button icon={Check} busy={acknowledge.isPending} onClick={() => acknowledge.mutate({})}>
          {isChange ? 'Acknowledge and close' : 'Acknowledge'}
        </Button>
      )}
      {snoozed ? (
        <Button icon={BellRing} busy={wake.isPending} onClick={() => wake.mutate({ until: null })}>
          End snooze
        </Button>
      ) : (
        incident.acknowledgedAt === null && (
          <Button icon={BellOff} onClick={() => setDialog('snooze')}>
            Snooze…
          </Button>
        )
      )}
      {!isChange && <Button onClick={() => setDialog('accept')}>Accept…</Button>}
      <ErrorNote error={acknowledge.error ?? wake.error} />
      {dialog === 'snooze' && <SnoozeDialog path={path} onClose={onClose} />}
      {dialog === 'accept' && <AcceptIncident path={path} onClose={onClose} />}
    </>
  );
}

function SnoozeDialog({ path, onClose }: DialogProps): ReactNode {
  const [length, setLength] = useState(HOUR);
  const [reason, setReason] = useState('');
  const snooze = useAction<{ until: number; reason: string }>(`${path}/snooze`);
  return (
    <ConfirmDialog
      title="Snooze this incident?"
      confirmLabel="Snooze incident"
      busy={snooze.isPending}
      error={snooze.error}
      onConfirm={() => snooze.mutate({ until: Date.now() + length, reason }, { onSuccess: onClose })}
      onClose={onClose}
    >
      <p className="muted">It stays open and on record. You get a reminder if it is still open afterwards.</p>
      <Field label="For" hint={`Until ${formatTime(Date.now() + length)}.`}>
        <Select value={length} onChange={(event) => setLength(Number(event.target.value))}>
          {SNOOZES.map(([label, ms]) => (
            <option key={label} value={ms}>
              {label}
            </option>
          ))}
        </Select>
      </Field>
      <Field label="Reason (optional)">
        <Input value={reason} maxLength={LONGEST_REASON} onChange={(event) => setReason(event.target.value)} />
      </Field>
    </ConfirmDialog>
  );
}

function AcceptIncident({ path, onClose }: DialogProps): ReactNode {
  const accept = useAction<{ reason: string }>(`${path}/accept`);
  return (
    <AcceptDialog
      what="incident"
      request={accept}
      onAccept={(reason) => accept.mutate({ reason }, { onSuccess: onClose })}
      onClose={onClose}
    >
      <p className="muted">
        Nothing is repaired. The incident closes, and the findings behind it raise no more alarms.
      </p>
    </AcceptDialog>
  );
}
