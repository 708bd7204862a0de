import type { ReactNode } from 'react';
import type { DrillSettings } from '../../../shared/drill.ts';
import { useAction } from '../../api/queries.ts';
import { Checkbox, ErrorNote } from '../kit/index.ts';

/** The offer to keep drilling, made once the user has seen a drill. */
export function AutomaticDrills({ settings }: { settings: DrillSettings }): ReactNode {
  const change = useAction<{ on: boolean }>('/drills/automatic');
  return (
    <>
      <Checkbox
        checked={change.isPending ? change.variables.on : settings.automatic}
        disabled={settings.obstacle !== null && !settings.automatic}
        onChange={(event) => change.mutate({ on: event.target.checked })}
      >
        Keep drilling by itself, at low priority: in any project whose settings or Claude Code version change, and after
        a moved folder is mended
      </Checkbox>
      <ErrorNote error={change.error} />
    </>
  );
}
