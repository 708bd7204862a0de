import type { ReactNode } from 'react';

/** A line under the verdict of the Overview, for the time since `from`. Not built yet. */
export function UncheckedCalls(_props: { from: number }): ReactNode {
  return null;
}
