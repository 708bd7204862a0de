import type { ReactNode } from 'react';
import type { GuardDetail } from '../../../shared/guard.ts';

/** A section of the Guard page. Not built yet. */
export function GuardNotices(_props: { guard: GuardDetail }): ReactNode {
  return null;
}
