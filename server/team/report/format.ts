import * as z from 'zod/mini';
import { FAIL_MODES, SEVERITIES, STATES } from '../../../shared/states.ts';
import { DAY } from '../../../shared/time.ts';
import { versionIn } from '../../claude/versions.ts';

// A stored format, described in docs/teams.md. Every later release must open version 1: a field may be added without
// a new version, because readers pass over what they do not know, but none may change or go.

export const REPORT = { format: 'guardwatch-report', version: 1, noun: 'report' } as const;
export const HISTORY_LENGTH = 90 * DAY;
const LONGEST_TEXT = 200;

export const timeSchema = z.number().check(z.minimum(0), z.maximum(Date.UTC(9999, 0)));
export const versionSchema = z.string().check(z.refine((version) => versionIn(version) === version));
const text = z.string().check(z.maxLength(LONGEST_TEXT));
const interval = z.tuple([timeSchema, timeSchema]);

const finding = z.object({ rule: text, severity: z.enum(SEVERITIES), title: text, accepted: z.boolean() });

const span = z.object({
  from: timeSchema,
  to: timeSchema,
  state: z.enum(STATES),
  failMode: z.enum(FAIL_MODES),
  origin: z.enum(['observed', 'transcripts', 'sample']),
});

const guard = z.object({
  id: text,
  name: text,
  event: text,
  matcher: z.nullable(text),
  source: z.enum(['managed', 'user', 'project', 'local', 'plugin', 'skill', 'agent']),
  /** It is set up outside the project, so it is matched across machines whatever the project. */
  machineWide: z.boolean(),
  state: z.enum(STATES),
  failMode: z.enum(FAIL_MODES),
  scriptHash: text,
  findings: z.array(finding),
  /** Joined across the gaps in `watched`; see `history.ts`. */
  spans: z.array(span),
});

const project = z.object({
  /** The same on every machine that has this project. */
  key: text,
  name: text,
  claudeVersion: z.nullable(versionSchema),
  allowManagedHooksOnly: z.boolean(),
  findings: z.array(finding),
  guards: z.array(guard),
});

const incident = z.object({
  id: text,
  kind: text,
  guardIds: z.array(text),
  openedAt: timeSchema,
  resolvedAt: z.nullable(timeSchema),
});

export const reportSchema = z.object({
  format: z.literal(REPORT.format),
  version: z.literal(REPORT.version),
  machine: z.object({ id: z.string().check(z.regex(/^[0-9a-f]{8,64}$/)), name: text }),
  writtenAt: timeSchema,
  projects: z.array(project),
  incidents: z.array(incident),
  /** When guardwatch was running. */
  watched: z.array(interval),
  /** When at least one guard was failing open, guards since removed included. */
  unguarded: z.array(interval),
  /** By the start of the day in UTC. Days with none are left out. */
  uncheckedCalls: z.array(z.object({ day: timeSchema, count: z.int().check(z.minimum(0)) })),
});

export type Report = z.infer<typeof reportSchema>;
export type ReportProject = z.infer<typeof project>;
export type ReportGuard = z.infer<typeof guard>;
export type ReportFinding = z.infer<typeof finding>;
