import './DemoBar.css';
import { FileLock, FolderInput, type LucideIcon, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import type { DemoAction, DemoState } from '../../../shared/demo.ts';
import { useAction, useApi } from '../../api/queries.ts';
import { Button, ErrorNote } from '../kit/index.ts';

/** Says what is sample and what is real, and offers ways to break the sample set-up. */
export function DemoBar(): ReactNode {
  const state = useApi<DemoState>('status', '/demo').data;
  return (
    <aside className="demo-bar" aria-label="Demo">
      <div className="page-width row spread">
        <p>
          <strong>Demo.</strong>{' '}
          <span className="muted">Real guards in a scratch home. History, notices and team are samples.</span>
        </p>
        <div className="row">
          <Act action="move-folder" icon={FolderInput} done={state?.folderMoved} label="Rename the hooks folder" />
          <Act action="drop-execute-bit" icon={FileLock} done={state?.executeBitDropped} label="Drop an execute bit" />
          <Act action="restore" icon={Undo2} label="Put things back" />
        </div>
      </div>
    </aside>
  );
}

function Act(props: { action: DemoAction; icon: LucideIcon; done?: boolean; label: string }): ReactNode {
  const act = useAction(`/demo/${props.action}`);
  return (
    <>
      <Button small icon={props.icon} disabled={props.done} busy={act.isPending} onClick={() => act.mutate()}>
        {props.label}
      </Button>
      <ErrorNote error={act.error} />
    </>
  );
}
