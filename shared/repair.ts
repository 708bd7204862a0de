import type { State } from './states.ts';

/** One file's part of a diff. The texts are redacted. */
export interface FileDiff {
  path: string;
  before: string;
  after: string;
  /** What lines cannot show: a new file, a mode, line ends, a byte order mark. */
  remarks: string[];
}

export interface Repair {
  kind: string;
  title: string;
  /** `guardId` is null for a finding that belongs to the project. */
  answers: { project: string; guardId: string | null; rule: string; causeId: string }[];
  /** What is left to do by hand, and what could not be tried. */
  notes: string[];
}

/** A repair that was worked out and is not offered. */
export interface Withheld {
  title: string;
  reason: string;
  /** The change, if it is for the file's owner to make or could not be tried. Empty when the repair is unsafe. */
  files: FileDiff[];
}

/** What the trial showed for one guard. */
export interface Forecast {
  id: string;
  name: string;
  before: State;
  after: State;
}

/** `POST /api/repairs/preview`, and the heart of `guardwatch fix --json`. */
export interface Preview {
  /** A hash of the changes, by which they are applied. Null when there are none. */
  name: string | null;
  repairs: Repair[];
  files: FileDiff[];
  forecasts: Forecast[];
  withheld: Withheld[];
}

/** Repairs that were applied together, and are undone together. */
export interface RepairRun {
  id: number;
  at: number;
  undoneAt: number | null;
  repairs: Repair[];
  files: FileDiff[];
}

/** What a Fix button stands beside: an incident, or a finding. */
export type Concern = { incidentId: string } | { project: string; guardId?: string; causeId: string };
