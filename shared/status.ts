import type { Guard, ProjectFinding } from './guard.ts';
import type { Incident } from './incident.ts';
import type { FailMode, State } from './states.ts';

export interface SandboxStatus {
  kind: 'overlay' | 'read-only' | 'seatbelt' | 'none';
  /** One line: what it gives or, for `none`, why there is none and how to get one. */
  summary: string;
}

export interface ProjectSummary {
  folder: string;
  name: string;
  ignored: boolean;
  lastUsedAt: number | null;
  claudeVersion: string | null;
  /** Where that version was seen, or that none was found. */
  versionReason: string;
  /** The settings files that were looked for. Claude Code ignores one that it cannot read or finds invalid. */
  settingsFiles: { file: string; exists: boolean; ignored: boolean }[];
}

/** `GET /api/status` and `guardwatch status --json`. */
export interface Status {
  guards: Guard[];
  helpers: Guard[];
  findings: ProjectFinding[];
  /** The open incidents, and those of the last day. */
  incidents: Incident[];
  projects: ProjectSummary[];
  sandbox: SandboxStatus;
  /** Trouble of guardwatch's own, such as a full disk or used-up watch limits. */
  warnings: string[];
  /** For showing paths as `~/...`. */
  home: string;
  /** The start of the oldest span. */
  historyFrom: number | null;
  demo: boolean;
  /** Some of the projects known at start have not been read yet, so guards may be missing. */
  loading: boolean;
  at: number;
}

/** `GET /api/summary`: enough for a status line. */
export interface Summary {
  guards: Record<State, number>;
  openIncidents: number;
  /** Errors that belong to no one guard. */
  projectErrors: number;
  warnings: number;
  loading: boolean;
}

/** `GET /api/browsers`. */
export interface Browser {
  id: string;
  label: string;
  pairedAt: number;
  /** It is the one that asked. */
  current: boolean;
}

/** Time that no span covers is a gap: nobody was watching. */
export interface Span {
  from: number;
  to: number;
  state: State;
  failMode: FailMode;
  origin: 'observed' | 'transcripts' | 'sample';
}

export interface Marker {
  at: number;
  kind: 'settings-edit' | 'script-edit' | 'folder-moved' | 'notice' | 'repair' | 'drill';
  label: string;
}

export interface Timeline {
  spans: Span[];
  markers: Marker[];
}

/** The event stream names what changed, and the page fetches it again. */
export type Topic = 'status' | 'incidents' | 'notices' | 'alerts' | 'repairs' | 'drills' | 'team';

/** A guard without its findings, which are most of its bytes. */
export interface GuardRow extends Omit<Guard, 'findings'> {
  /** The title of its worst finding that counts, unless that is only `info`. */
  headline: string | null;
}

/** `GET /api/overview`: the status, light enough to fetch on every change. */
export interface Overview extends Omit<Status, 'guards' | 'helpers'> {
  guards: GuardRow[];
  helpers: GuardRow[];
}
