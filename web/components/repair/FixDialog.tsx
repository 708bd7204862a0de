import './repair.css';
import { ArrowRight } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Preview } from '../../../shared/repair.ts';
import { useAction } from '../../api/queries.ts';
import { Callout, ConfirmDialog, Prose, StateBadge } from '../kit/index.ts';
import { FileDiffs, RepairList } from './RepairParts.tsx';

interface Props {
  /** Undefined while the repair is being tried. */
  preview: Preview | undefined;
  error: Error | null;
  onClose(): void;
}

export function FixDialog({ preview, error, onClose }: Props): ReactNode {
  const apply = useAction<{ name: string }>('/repairs/apply');
  const name = preview?.name;
  return (
    <ConfirmDialog
      wide
      title={preview && !name ? 'guardwatch cannot make this repair' : 'Apply this repair?'}
      confirmLabel="Apply repair"
      disabled={!name || apply.isError}
      busy={apply.isPending}
      error={error ?? apply.error}
      onConfirm={() => name && apply.mutate({ name }, { onSuccess: onClose })}
      onClose={onClose}
    >
      {preview && <Proposed preview={preview} />}
      {!preview && !error && (
        <p className="muted" role="status">
          Trying the repair on a copy. Your files stay as they are.
        </p>
      )}
    </ConfirmDialog>
  );
}

function Proposed({ preview: { name, repairs, files, forecasts, withheld } }: { preview: Preview }): ReactNode {
  return (
    <>
      <RepairList repairs={repairs} />
      <FileDiffs files={files} />
      {forecasts.length > 0 && (
        <ul className="repair-forecasts" aria-label="How the guards will stand">
          {forecasts.map(({ id, name: guard, before, after }) => (
            <li key={id} className="row spread">
              <strong>{guard}</strong>
              <span className="row">
                <StateBadge state={before} plain />
                <ArrowRight size={14} role="img" aria-label="becomes" />
                <StateBadge state={after} plain />
              </span>
            </li>
          ))}
        </ul>
      )}
      {withheld.map(({ title, reason, files: toSend }, index) => (
        <div key={index} className="stack">
          <Callout tone="warning" title={`Left as it is: ${title}`}>
            <Prose>{reason}</Prose>
          </Callout>
          <FileDiffs files={toSend} />
        </div>
      ))}
      {name && <p className="muted small">The original is kept. You can undo this on the guard's page.</p>}
      {!name && withheld.length === 0 && <p>There is nothing left to repair here.</p>}
    </>
  );
}
