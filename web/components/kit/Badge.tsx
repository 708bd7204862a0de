import './Badge.css';
import {
  CircleCheck,
  CircleMinus,
  CircleQuestionMark,
  Info,
  Lock,
  type LucideIcon,
  OctagonX,
  ShieldCheck,
  TriangleAlert,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { type Severity, STATE_LABELS, type State } from '../../../shared/states.ts';

export type Tone = State | Severity | 'good';

const SHAPES: Record<Tone, LucideIcon> = {
  unguarded: OctagonX,
  'locked-out': Lock,
  unproven: CircleQuestionMark,
  'at-risk': TriangleAlert,
  protected: ShieldCheck,
  off: CircleMinus,
  error: OctagonX,
  warning: TriangleAlert,
  info: Info,
  good: CircleCheck,
};

/** A tone's shape in its colour. Always put a word beside it. */
export function Mark({ tone, size = 16 }: { tone: Tone; size?: number }): ReactNode {
  const Shape = SHAPES[tone];
  return <Shape className="mark" data-tone={tone} size={size} aria-hidden />;
}

interface BadgeProps {
  /** Without a tone it is a neutral tag. */
  tone?: Tone;
  /** No pill behind it, for table cells. */
  plain?: boolean;
  children: ReactNode;
}

export function Badge({ tone, plain, children }: BadgeProps): ReactNode {
  return (
    <span className={plain ? 'badge' : 'badge badge-pill'} data-tone={tone ?? 'info'}>
      {tone && <Mark tone={tone} size={plain ? 16 : 14} />}
      {children}
    </span>
  );
}

export function StateBadge({ state, plain }: { state: State; plain?: boolean }): ReactNode {
  return (
    <Badge tone={state} plain={plain}>
      {STATE_LABELS[state]}
    </Badge>
  );
}
