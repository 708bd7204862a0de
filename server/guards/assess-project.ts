import type { GuardDetail } from '../../shared/guard.ts';
import { redact } from '../../shared/redact.ts';
import { compareStates } from '../../shared/states.ts';
import { timeoutMs } from '../claude/invocation.ts';
import { commandLineOf } from '../probe/anatomy/anatomy.ts';
import { sha256 } from '../probe/anatomy/read-file.ts';
import type { Evidence } from '../probe/evidence.ts';
import { proofsOf } from '../probe/proof.ts';
import { applyGuardRules, applyProjectRules } from '../rules/apply.ts';
import type { FullContext } from '../rules/index.ts';
import { typicalMs } from '../rules/timing/close-to-timeout.ts';
import { type Acceptance, listAcceptances } from '../store/acceptances.ts';
import type { Db } from '../store/database.ts';
import { drillFacts } from '../store/drills.ts';
import { chosenRole, readMemory } from '../store/guards.ts';
import { noticeFacts } from '../store/notice-facts.ts';
import { whyNeverProbed } from './access.ts';
import { assess } from './assess.ts';
import { currentEvidence } from './examine.ts';
import { judgeExpectations } from './expectation-outcomes.ts';
import type { Casting } from './role.ts';
import { castRole } from './role.ts';
import type { Assessment, Inventory, Subject } from './types.ts';

/** How a project stands, from the evidence stored so far. `probed: false` leaves all evidence out, and `tried` stands in for it, by id. */
export function assessProject(
  db: Db,
  inventory: Inventory,
  { probed = true, tried = new Map<string, Evidence>() } = {},
): Assessment {
  const now = Date.now();
  const { setup, subjects } = inventory;
  const acceptances = listAcceptances(db, setup.launch.project);
  const acceptedFor = (id: string | null): Acceptance[] => acceptances.filter(({ guardId }) => guardId === id);
  const evidence = subjects.map(
    (subject) => tried.get(subject.id) ?? (probed ? currentEvidence(db, subject, now) : null),
  );
  const outcomes = judgeExpectations(inventory, evidence);

  const hooks = subjects.map((subject, index) => {
    const context: FullContext = {
      ...subject,
      evidence: evidence[index] ?? null,
      memory: readMemory(db, subject.id),
      filesChangedAt: subject.changedAt,
      now,
      unmetAlone: outcomes.filter(
        ({ isMet, asked }) => isMet === false && asked.length === 1 && asked[0] === subject.id,
      ),
      drill: drillFacts(db, subject),
      notices: noticeFacts(db, subject.id, now, subject.changedAt),
    };
    const chosen = chosenRole(db, subject.id);
    const detail = describe(subject, context, castRole(context, subject.wasHelper, chosen), acceptedFor(subject.id));
    return { ...detail, roleChosenByUser: chosen !== null, probing: probed && detail.probing };
  });
  const guards = hooks.filter(({ role }) => role === 'guard').sort((a, b) => compareStates(a.state, b.state));
  const guardHooks = subjects.filter(({ id }) => guards.some((guard) => guard.id === id)).map(({ hook }) => hook);
  const findings = applyProjectRules({ ...inventory, guardHooks, outcomes }, acceptedFor(null));
  return {
    guards,
    helpers: hooks.filter(({ role }) => role === 'helper'),
    findings: findings.map((finding) => ({ ...finding, project: setup.launch.project })),
  };
}

function describe(
  subject: Subject,
  context: FullContext,
  { role, reason }: Casting,
  accepted: Acceptance[],
): Omit<GuardDetail, 'roleChosenByUser'> {
  const { hook, setup, anatomy } = subject;
  const { evidence } = context;
  const rulings = applyGuardRules(context, role, accepted);
  const standing = assess(context, rulings);
  const proofs = proofsOf(subject, evidence);
  const isProbeable = whyNeverProbed(subject) === null;
  const wasRun = evidence !== null && evidence.trials.length > 0;
  const hashes = anatomy.files.flatMap(({ hash }) => hash ?? []);
  return {
    id: subject.id,
    name: subject.name,
    project: setup.launch.project,
    event: hook.event,
    matcher: hook.matcher,
    source: hook.source.kind,
    ...standing,
    ...(role === 'helper' && { reason }),
    findings: rulings.map(({ finding }) => finding),
    role,
    type: hook.type,
    place: { file: hook.source.file, line: hook.line },
    family: sha256(JSON.stringify([hook.source.file, hook.path, hook.line])).slice(0, 12),
    asksFirst: proofs.length > 0 && proofs.every(({ answer }) => answer.decision === 'ask'),
    probing: isProbeable && !evidence?.finished,
    lastProbeAt: wasRun ? evidence.at : null,
    scriptHash: sha256(anatomy.files.length > 0 ? hashes.sort().join() : commandLineOf(hook)).slice(0, 16),
    claudeVersion: setup.launch.version,
    command: redact(commandLineOf(hook)),
    entry: redact(JSON.stringify({ matcher: hook.matcher ?? undefined, hooks: [hook.entry] }, null, 2)),
    files: anatomy.files.map(({ path }) => path),
    trials: evidence?.trials ?? [],
    faults: evidence?.faults ?? [],
    timeoutMs: timeoutMs(hook),
    probe: wasRun
      ? {
          typicalMs: typicalMs(evidence),
          sandboxed: evidence.sandbox !== 'none' && evidence.sandbox !== null,
          path: evidence.circumstances.path,
        }
      : null,
    roleReason: reason,
    needsCanary: standing.state === 'unproven' && wasRun && evidence.finished && proofs.length === 0,
    expected: context.memory.expected,
  };
}
