export type IncidentKind =
  | 'folder-moved'
  | 'settings-dropped'
  | 'hooks-off'
  | 'guard-broken'
  | 'lock-out'
  | 'guard-removed'
  | 'guard-weakened'
  | 'expectation-unmet'
  | 'fail-open-notices';

/** Holds no hook output and no transcript text, so it may go into an alert as it is. */
export interface Incident {
  id: string;
  kind: IncidentKind;
  open: boolean;
  guardIds: string[];
  /** `folder-moved` only: the old place, and the new one or null if it was not found. */
  from?: string;
  to?: string | null;
  projects: string[];
  /** The consequence, in one sentence. */
  title: string;
  cause: string;
  remedy: string;
  openedAt: number;
  resolvedAt: number | null;
  acknowledgedAt: number | null;
  snoozedUntil: number | null;
}
