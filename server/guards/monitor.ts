import type { EventEmitter } from 'node:events';
import type { GuardDetail } from '../../shared/guard.ts';
import type { Topic } from '../../shared/status.ts';
import type { Machine } from '../claude/types.ts';
import type { Sandbox } from '../probe/sandbox.ts';
import type { Db } from '../store/database.ts';
import type { Assessment, Inventory, Subject } from './types.ts';

/** A folder that held a project's settings or scripts and is no longer where they are looked for. */
export interface FolderMove {
  from: string;
  to: string | null;
  /** `to` was matched by the scripts' names and hashes, not by the folder's identity. */
  probable: boolean;
  at: number;
  /** The guards that it took down, including those that vanished with their settings file. */
  guardIds: string[];
}

export interface ProjectView {
  folder: string;
  inventory: Inventory;
  assessment: Assessment;
  /** The moves that still keep guards from running. */
  moves: FolderMove[];
}

export interface GuardView {
  project: ProjectView;
  /** Null for a guard that vanished with its settings file. */
  subject: Subject | null;
  guard: GuardDetail;
}

export interface MonitorEvents {
  /**
   * A project was assessed. Listeners run inside the transaction that stores its spans, so what they write is stored
   * with the change or not at all. `previous` is null the first time after a start.
   */
  assessed: [project: ProjectView, previous: ProjectView | null];
  /** A project is no longer watched, because it was deleted, moved whole or ignored. */
  dropped: [folder: string];
  /** Every project known at start has been assessed and probed once. */
  settled: [];
  /** The machine slept or the clock jumped. Every project is assessed again afterwards. */
  woke: [gap: { from: number; to: number }];
  /** A transcript shows that Claude Code is running, or has run, in this start folder. */
  session: [session: { folder: string; version: string | null; at: number }];
  /** Open pages should fetch this again. */
  changed: [topic: Topic];
}

/** The running daemon, as its parts and its routes see it. */
export interface Monitor {
  db: Db;
  dataFolder: string;
  machine: Machine;
  sandbox: Sandbox;
  events: EventEmitter<MonitorEvents>;
  /** The dashboard's plain address. */
  address: string;
  /** This is `guardwatch demo`: a scratch home, and nothing may reach outside it. */
  demo: boolean;
  /** True until every project known at start has been read once. */
  readonly loading: boolean;
  projects(): ProjectView[];
  /** A guard or helper by id. */
  find(id: string): GuardView | undefined;
  /** Reads a project again and assesses it before returning; every project if none is given. */
  refresh(folder?: string): void;
  /** Probes a guard ahead of the queue, and resolves once its new state is published. */
  probe(id: string): Promise<void>;
  /** Shows trouble of guardwatch's own on the page until it is called again with the same key and null. */
  warn(key: string, message: string | null): void;
  log(message: string): void;
}

/** A feature that runs beside the daemon's loop. It is started before the first project is assessed. */
export interface Part {
  stop(): void | Promise<void>;
}
