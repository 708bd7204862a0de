import type { ReactNode } from 'react';
import { MINUTE } from '../../../shared/time.ts';
import { duration } from '../../../shared/wording.ts';
import { useNow } from '../../hooks/use-now.ts';

/** How long something lasted or, with no end, has lasted so far. */
export function Lasted({ from, to }: { from: number; to: number | null }): ReactNode {
  const soFar = useNow() - from;
  if (to !== null) return duration(Math.max(to - from, 0));
  return soFar < 2 * MINUTE ? 'under 2 min' : `${duration(soFar)} so far`;
}
