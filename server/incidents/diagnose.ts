import type { Finding, GuardDetail } from '../../shared/guard.ts';
import { isError } from '../../shared/guard.ts';
import type { Ending, IncidentKind } from '../../shared/incident.ts';
import { isWorking } from '../../shared/states.ts';
import type { LoadProblemCode } from '../claude/types.ts';
import type { FolderMove, ProjectView } from '../guards/monitor.ts';
import type { Trouble } from '../store/incident-members.ts';
import type { KnownGuard, Proven } from '../store/known-guards.ts';
import { isWeaker, revisionOf, standingOf, toKnown } from './known.ts';

export interface Known {
  guards: KnownGuard[];
  /** The slots that are in an open incident. */
  slots: Set<string>;
  /** Those of them whose finding the user has accepted since. */
  accepted: Set<string>;
}

export interface Diagnosis {
  troubles: Trouble[];
  /** Slots with no trouble: how a trouble that they had has ended, or that it is too early to say. */
  clear: Map<string, Ending | 'undecided'>;
  /** What to know of the project's guards from now on. */
  guards: KnownGuard[];
}

const KIND_BY_RULE: Record<string, IncidentKind> = {
  'settings-dropped': 'settings-dropped',
  'hooks-switched-off': 'hooks-off',
  'expectation-unmet': 'expectation-unmet',
  'fail-open-notice': 'fail-open-notices',
};
/** An earlier kind explains a later one. */
export const KINDS_BY_DEPTH: IncidentKind[] = [
  'folder-moved',
  'settings-dropped',
  'hooks-off',
  'guard-broken',
  'lock-out',
  'guard-removed',
  'guard-weakened',
  'expectation-unmet',
  'fail-open-notices',
];
const UNREADABLE: LoadProblemCode[] = [
  'file-unreadable',
  'file-syntax',
  'file-invalid',
  'refuses-to-start',
  'plugin-broken',
];

const slotsOf = (id: string): Record<'broken' | 'removed' | 'weakened', string> => ({
  broken: `broken:${id}`,
  removed: `removed:${id}`,
  weakened: `weakened:${id}`,
});

/** Everything that is wrong in a project, given what was known of it. Reads and writes nothing. */
export function diagnose(known: Known, view: ProjectView): Diagnosis {
  const diagnosis: Diagnosis = { troubles: [], clear: new Map(), guards: [] };
  const before = new Map(known.guards.map((guard) => [guard.id, guard]));
  for (const guard of view.assessment.guards) {
    diagnoseGuard(diagnosis, view, guard, before.get(guard.id)?.proven ?? null);
    before.delete(guard.id);
  }
  for (const guard of before.values())
    if (!known.accepted.has(slotsOf(guard.id).broken)) diagnoseAbsent(diagnosis, view, guard, known.slots);
  diagnoseProject(diagnosis, view, known.slots);
  for (const slot of known.accepted) diagnosis.clear.set(slot, 'accepted');
  return diagnosis;
}

function diagnoseGuard(diagnosis: Diagnosis, view: ProjectView, guard: GuardDetail, proven: Proven | null): void {
  const { troubles, clear } = diagnosis;
  const slots = slotsOf(guard.id);
  const known = toKnown(guard, proven);
  diagnosis.guards.push(known);
  const works = isWorking(guard.state);
  const finding = rootError(guard.findings);
  const accepted = !finding && guard.findings.some((each) => each.severity === 'error');
  const ending = guard.probing ? 'undecided' : works ? 'recovered' : 'cleared';
  for (const slot of Object.values(slots)) clear.set(slot, ending);

  if (guard.state === 'off' && !finding) {
    const disabled = guard.findings.some(({ rule, accepted }) => rule === 'plugin-disabled' && !accepted);
    for (const slot of Object.values(slots)) clear.set(slot, disabled ? 'removed' : 'cleared');
    if (proven && disabled) troubles.push({ ...removal(known), reason: 'turned-off' });
    return;
  }

  const subject = view.inventory.subjects.find(({ id }) => id === guard.id);
  const refuses = guard.state === 'locked-out';
  const move = finding || !(accepted || works) ? moveOf(view, guard.id) : undefined;
  if (move || finding) {
    const base = { ...about(known, slots.broken), refuses, finding, revision: subject && revisionOf(guard, subject) };
    if (move) troubles.push({ ...base, ...movedCause(move) });
    else if (finding) troubles.push({ ...base, causeKey: finding.causeId, kind: kindOf(finding, refuses) });
    // A broken guard's fail mode says little: judge it again once it runs.
    if (!works) {
      clear.set(slots.weakened, 'undecided');
      return;
    }
  }

  if (!subject || !(works || guard.probing)) return;
  const standing = standingOf(guard, subject);
  if (proven && isWeaker(standing, proven)) troubles.push(weakening(known, standing, proven));
  else if (!guard.probing) known.proven = standing;
}

/** A guard that was known and is not among the project's guards now. */
function diagnoseAbsent(diagnosis: Diagnosis, view: ProjectView, guard: KnownGuard, open: Set<string>): void {
  const slots = slotsOf(guard.id);
  const isHelper = view.assessment.helpers.some(({ id }) => id === guard.id);
  const hasTwin = view.assessment.guards.some(
    (other) => other.state !== 'off' && toKnown(other, null).job === guard.job,
  );
  const hidden = isHelper || open.has(slots.removed) ? null : whatHides(view, guard);
  const trouble = hidden ?? (guard.proven && !isHelper && !hasTwin ? removal(guard) : null);
  const ending = hidden ? 'undecided' : isHelper ? 'accepted' : hasTwin ? 'cleared' : 'removed';
  for (const slot of Object.values(slots)) diagnosis.clear.set(slot, ending);
  if (!trouble) return;
  diagnosis.troubles.push(trouble);
  diagnosis.guards.push(guard);
}

/** A guard in a file that cannot be read, such as a half-saved one, has not been removed. */
function whatHides(view: ProjectView, guard: KnownGuard): Trouble | null {
  const base = about(guard, slotsOf(guard.id).broken);
  const { problems } = view.inventory.setup;
  if (!problems.some(({ code, place }) => place.file === guard.file && UNREADABLE.includes(code))) return null;
  const finding = view.assessment.findings.find(
    ({ place, severity }) => place?.file === guard.file && severity === 'error',
  );
  return { ...base, kind: 'settings-dropped', causeKey: finding?.causeId ?? guard.file, finding: finding ?? null };
}

function diagnoseProject(diagnosis: Diagnosis, view: ProjectView, open: Set<string>): void {
  const { findings, guards } = view.assessment;
  const probing = guards.some((guard) => guard.probing);
  for (const slot of open)
    if (slot.startsWith('project:')) diagnosis.clear.set(slot, probing ? 'undecided' : 'recovered');
  const rest = { project: view.folder, guard: null, workedBefore: false, refuses: false };
  for (const finding of findings.filter(isError)) {
    const causeKey = finding.causeId;
    diagnosis.troubles.push({ ...rest, slot: `project:${causeKey}`, causeKey, kind: kindOf(finding, false), finding });
  }
}

function rootError(findings: Finding[]): Finding | null {
  const depth = (finding: Finding): number => KINDS_BY_DEPTH.indexOf(kindOf(finding, false));
  return findings.filter(isError).sort((a, b) => depth(a) - depth(b))[0] ?? null;
}

function kindOf(finding: Finding, refuses: boolean): IncidentKind {
  return refuses ? 'lock-out' : (KIND_BY_RULE[finding.rule] ?? 'guard-broken');
}

function moveOf(view: ProjectView, guardId: string): FolderMove | undefined {
  return view.moves.find(({ guardIds }) => guardIds.includes(guardId));
}

function movedCause({ from, to, probable, at }: FolderMove): Pick<Trouble, 'kind' | 'causeKey' | 'move'> {
  return { kind: 'folder-moved', causeKey: `moved:${from}`, move: { from, to, probable, at } };
}

function about({ project, proven, job: _, ...guard }: KnownGuard, slot: string): Omit<Trouble, 'kind' | 'causeKey'> {
  return { project, slot, guard, workedBefore: proven !== null, refuses: false, finding: null };
}

function removal(guard: KnownGuard): Trouble {
  return { ...about(guard, slotsOf(guard.id).removed), kind: 'guard-removed', causeKey: `removed:${guard.file}` };
}

function weakening(guard: KnownGuard, now: Proven, before: Proven): Trouble {
  const { claudeVersion } = now;
  const base = { ...about(guard, slotsOf(guard.id).weakened), kind: 'guard-weakened' as const, revision: now.revision };
  if (now.onFailureWritten && !now.onFailureHonoured && claudeVersion !== before.claudeVersion)
    return { ...base, causeKey: `version:${claudeVersion}`, reason: 'version', claudeVersion };
  return { ...base, causeKey: `weakened:${guard.file}`, ...(!now.onFailureWritten && { reason: 'on-failure-gone' }) };
}
