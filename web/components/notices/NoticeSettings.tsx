import type { ReactNode } from 'react';

/** A section of Settings. Not built yet. */
export function NoticeSettings(): ReactNode {
  return null;
}
