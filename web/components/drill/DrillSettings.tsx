import type { ReactNode } from 'react';

/** A section of Settings. Not built yet. */
export function DrillSettings(): ReactNode {
  return null;
}
