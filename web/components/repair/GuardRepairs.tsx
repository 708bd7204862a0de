import type { ReactNode } from 'react';
import type { GuardDetail } from '../../../shared/guard.ts';

/** A section of the Guard page. Not built yet. */
export function GuardRepairs(_props: { guard: GuardDetail }): ReactNode {
  return null;
}
