import type { ReactNode } from 'react';

/** Stands beside a finding or an incident, and is absent when there is no repair for it. Not built yet. */
export function FixButton(_props: {
  project?: string;
  guardId?: string;
  causeId?: string;
  incidentId?: string;
}): ReactNode {
  return null;
}
