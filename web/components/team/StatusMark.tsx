import { Ban, Clock } from 'lucide-react';
import type { ReactNode } from 'react';
import type { State } from '../../../shared/states.ts';
import type { CellStatus, TeamMachine } from '../../../shared/team.ts';
import { CELL_LABELS, MACHINE_LOOKS } from '../../../shared/team-wording.ts';
import { Mark } from '../kit/index.ts';

export function toneOf(status: CellStatus): State {
  if (status === 'missing') return 'unguarded';
  return status === 'not-heard-from' ? 'unproven' : status;
}

/** A guard's states have the kit's shapes; the two that only a team has get their own. */
export function StatusMark({ status }: { status: CellStatus }): ReactNode {
  if (status !== 'missing' && status !== 'not-heard-from') return <Mark tone={status} />;
  const Shape = status === 'missing' ? Ban : Clock;
  return <Shape className="mark" data-tone={toneOf(status)} size={16} aria-hidden />;
}

export function StatusWord({ status, word = CELL_LABELS[status] }: { status: CellStatus; word?: string }): ReactNode {
  return (
    <span className="badge" data-tone={toneOf(status)}>
      <StatusMark status={status} />
      {word}
    </span>
  );
}

export function MachineStatusWord({ machine }: { machine: TeamMachine }): ReactNode {
  const { like, label } = MACHINE_LOOKS[machine.status];
  return <StatusWord status={like} word={label} />;
}
