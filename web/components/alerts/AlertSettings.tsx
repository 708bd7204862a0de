import type { ReactNode } from 'react';

/** A section of Settings. Not built yet. */
export function AlertSettings(): ReactNode {
  return null;
}
