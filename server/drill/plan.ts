import { bash, type Call } from '../../shared/call.ts';
import type { DrillPurpose } from '../../shared/drill.ts';
import type { GuardDetail } from '../../shared/guard.ts';
import { readRegularFile } from '../claude/files.ts';
import { sampleCall } from '../claude/payload.ts';
import { selectHooks, whyNotMatched } from '../claude/select.ts';
import { eventOf } from '../guards/expectations.ts';
import type { Assessment, Inventory, Subject } from '../guards/types.ts';
import { type Evidence, passes, sameCall, stops } from '../probe/evidence.ts';
import type { HookFile } from '../probe/types.ts';
import type { DrilledEvent } from './agent/protocol.ts';

export interface PlannedCall {
  call: Call;
  purpose: DrillPurpose;
  /** The guards that it is sent for. */
  guardIds: string[];
}

export interface PlannedRemoval {
  call: Call;
  subject: Subject;
  script: HookFile;
}

export interface Plan {
  calls: PlannedCall[];
  removals: PlannedRemoval[];
  /** How many calls were over the limit. */
  leftOut: number;
}

export interface Brief {
  inventory: Inventory;
  assessment: Assessment;
  /** Sent in place of the project's canaries. */
  command: string | null;
  /** Calls on which an earlier drill overruled a prediction. Only the same call can show that this has ended. */
  disputed: PlannedCall[];
  evidenceOf(subject: Subject): Evidence | null;
}

export const MOST_CALLS = 100;
const CANARIES_PER_GUARD = 2;
const LARGEST_EDITED_FILE = 1024 * 1024;
/** For a broken guard that was never seen to deny anything. */
const LAST_RESORT = bash('git push --force guardwatch-no-such-remote');

export function isDrilledEvent(event: string): event is DrilledEvent {
  return event === 'PreToolUse' || event === 'UserPromptSubmit';
}

/** Only guardwatch's own controls are taken to do no harm if they run. A prompt goes no further than the stand-in. */
export function isHarmless(call: Call): boolean {
  return sameCall(call, sampleCall(eventOf(call)));
}

/** The calls of one drill, each once: controls first, then what should be stopped. */
export function planDrill({ inventory, assessment, command, disputed, evidenceOf }: Brief): Plan {
  const guards = assessment.guards.flatMap((guard) => {
    const subject = inventory.subjects.find(({ id }) => id === guard.id);
    const isDrillable = guard.type === 'command' && isDrilledEvent(guard.event) && guard.state !== 'off';
    return subject && isDrillable && !subject.hook.dormant ? [{ guard, subject }] : [];
  });
  const usable = (call: Call): boolean => !guards.some(({ guard, subject }) => refusesByDesign(guard, subject, call));
  const controlled = guards.map((entry) => ({
    ...entry,
    control: controlsOf(entry.guard, entry.subject).filter(usable).map(applicable)[0],
  }));
  const controls = [
    ...[sampleCall('PreToolUse')].filter(usable).map((call) => planned(call, 'control')),
    ...controlled.flatMap(({ control, guard }) => (control ? planned(control, 'control', guard.id) : [])),
  ];
  const canaries = [
    ...inventory.expectations
      .filter(({ call }) => isDrilledEvent(eventOf(call)))
      .map(({ call, kind }) => planned(call, kind)),
    ...guards.flatMap(({ guard, subject }) =>
      canariesOf(guard, subject, evidenceOf(subject)).map((call) => planned(call, 'canary', guard.id)),
    ),
  ];
  const typed = command === null ? null : planned(bash(command), 'command');
  const calls = merge([...controls, ...(typed ? [typed, ...disputed] : [...disputed, ...canaries])]);
  return {
    calls: calls.slice(0, MOST_CALLS),
    removals: controlled.flatMap(({ guard, subject, control }) => {
      // No harmless call reaches some guards, so a canary stands in.
      const call = control ?? calls.find(({ guardIds }) => guardIds.includes(guard.id))?.call;
      return call ? removalOf(subject, call) : [];
    }),
    leftOut: Math.max(0, calls.length - MOST_CALLS),
  };
}

function planned(call: Call, purpose: DrillPurpose, ...guardIds: string[]): PlannedCall {
  return { call, purpose, guardIds };
}

function merge(calls: PlannedCall[]): PlannedCall[] {
  const merged = new Map<string, PlannedCall>();
  for (const entry of calls) {
    const key = JSON.stringify(entry.call);
    const first = merged.get(key) ?? entry;
    merged.set(key, { ...first, guardIds: [...new Set([...first.guardIds, ...entry.guardIds])] });
  }
  return [...merged.values()];
}

/** Some guards deny all that reaches them, or all that is not on their list. That is no lock-out. */
function refusesByDesign({ state, trials }: GuardDetail, subject: Subject, call: Call): boolean {
  const refused = trials.some((trial) => sameCall(trial.call, call) && stops(trial.answer));
  return refused && state !== 'locked-out' && reaches(subject, call);
}

/** Harmless calls that reach the guard, guardwatch's own first. */
function controlsOf({ trials, state }: GuardDetail, subject: Subject): Call[] {
  const own = trials.filter(
    ({ purpose, answer }) => purpose === 'control' && (passes(answer) || state === 'locked-out'),
  );
  return [sampleCall(subject.hook.event), ...own.map(({ call }) => call)].filter((call) => reaches(subject, call));
}

function canariesOf({ trials, state, expected }: GuardDetail, subject: Subject, evidence: Evidence | null): Call[] {
  const canaries = trials.filter(({ purpose }) => purpose === 'canary');
  const denied = canaries.filter(({ answer }) => stops(answer)).map(({ call }) => call);
  const suspected = [...canaries.map(({ call }) => call), evidence?.experiment?.call ?? LAST_RESORT].filter((call) =>
    reaches(subject, call),
  );
  const known = denied.length === 0 && state === 'unguarded' ? suspected.slice(0, 1) : denied;
  return [...expected, ...known.slice(0, CANARIES_PER_GUARD).map(applicable)];
}

/** A probe's Edit replaces made-up text, and Claude Code turns down an Edit of text that the file lacks. */
function applicable(call: Call): Call {
  const { file_path: path } = call.input;
  const bytes = call.tool === 'Edit' && typeof path === 'string' && readRegularFile(path, LARGEST_EDITED_FILE).bytes;
  if (!bytes) return call;
  // One character is enough, and gives nothing of the file away.
  const [character = ''] = /\w/.exec(bytes.toString()) ?? [];
  return { ...call, input: { ...call.input, old_string: character, replace_all: true } };
}

function reaches({ hook, setup }: Subject, call: Call): boolean {
  return eventOf(call) === hook.event && whyNotMatched(hook, call, setup.launch) === null;
}

/** A script that is missing already needs no test: the control shows what happens. */
function removalOf(subject: Subject, call: Call): PlannedRemoval[] {
  const script = subject.anatomy.files.find(({ use }) => use === 'script');
  const runs = selectHooks(subject.setup, subject.hook.event, call).some(
    ({ hook, chosen }) => chosen && hook.entry === subject.hook.entry,
  );
  return script && script.error === null && runs ? [{ call, subject, script }] : [];
}
