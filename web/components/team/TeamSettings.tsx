import type { ReactNode } from 'react';

/** A section of Settings. Not built yet. */
export function TeamSettings(): ReactNode {
  return null;
}
