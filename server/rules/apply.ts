import type { Finding, Place, Role } from '../../shared/guard.ts';
import { redact } from '../../shared/redact.ts';
import { SEVERITIES } from '../../shared/states.ts';
import { errorMessage } from '../../shared/wording.ts';
import { withTracedFiles } from '../probe/trace/traced-files.ts';
import type { Acceptance } from '../store/acceptances.ts';
import { CAUSE_RULES, type FullContext, OTHER_RULES, PROJECT_RULES } from './index.ts';
import type { Diagnosis, ProjectContext, Rule } from './rule.ts';

/** A finding, and what it does to the guard's state. */
export interface Ruling extends Pick<Diagnosis, 'effect' | 'failsOpen'> {
  finding: Finding;
}

const FOR_A_HELPER = 'This helper is not doing its job. It guards nothing, so no call is at risk.';

/** A hook's findings, worst first. The first cause that breaks it stands for the others, which are its symptoms. */
export function applyGuardRules(known: FullContext, role: Role, accepted: Acceptance[]): Ruling[] {
  const context = withTracedFiles(known, known.evidence?.trace);
  const place = { file: context.hook.source.file, line: context.hook.line };
  const run = (rules: Rule<FullContext>[]): Ruling[] =>
    rules
      .filter((rule) => role === 'guard' || rule.helpersToo)
      .flatMap((rule) =>
        diagnosesOf(rule, context).map((diagnosis) => ({
          finding: toFinding(rule, role === 'helper' ? softened(diagnosis) : diagnosis, place, accepted),
          effect: diagnosis.effect ?? (diagnosis.severity === 'error' ? 'unguarded' : undefined),
          failsOpen: diagnosis.failsOpen,
        })),
      );

  const causes = run(CAUSE_RULES);
  const [root, ...symptoms] = causes.filter(
    ({ effect, finding }) => effect === 'unguarded' || effect === 'locked-out' || finding.severity === 'error',
  );
  if (root)
    root.finding.symptoms = [...new Set(symptoms.map(({ finding }) => finding.title))].filter(
      (title) => title !== root.finding.title,
    );
  const rulings = [
    ...(root ? [root, ...causes.filter(({ effect }) => effect === 'works' || effect === 'off')] : causes),
    ...run(OTHER_RULES),
  ];
  return rulings.sort((a, b) => bySeverity(a.finding, b.finding));
}

export function applyProjectRules(context: ProjectContext, accepted: Acceptance[]): Finding[] {
  const findings = PROJECT_RULES.flatMap((rule) =>
    diagnosesOf(rule, context).map((diagnosis) => toFinding(rule, diagnosis, null, accepted)),
  );
  return findings.sort(bySeverity);
}

/** A rule that throws, as when a file changes under it, costs this hook its proof and no other hook anything. */
export function diagnosesOf<Context>(rule: Rule<Context>, context: Context): Diagnosis[] {
  try {
    return [rule.check(context) ?? []].flat();
  } catch (error) {
    return [
      {
        severity: 'warning',
        effect: 'unproven',
        consequence: 'One of the checks could not be made.',
        cause: `The rule ${rule.id} failed: ${redact(errorMessage(error))}.`,
        remedy: 'Check again. If it stays, report it as a bug in guardwatch.',
      },
    ];
  }
}

export function toFinding(
  { id, title, mayBeIntended }: Pick<Rule, 'id' | 'title' | 'mayBeIntended'>,
  diagnosis: Diagnosis,
  usualPlace: Place | null,
  accepted: Acceptance[],
): Finding {
  const { severity, consequence, cause, remedy, place = usualPlace, edit = null } = diagnosis;
  const causeId = `${id}:${diagnosis.key ?? place?.file ?? ''}`;
  const acceptance = accepted.find((entry) => entry.causeId === causeId);
  const where = place && `See ${place.file}${place.line ? `:${place.line}` : ''}.`;
  return {
    rule: id,
    severity,
    title,
    message: [consequence, cause, where, remedy].filter(Boolean).join(' '),
    consequence,
    cause,
    remedy,
    place,
    edit,
    causeId,
    symptoms: [],
    ...(mayBeIntended && { mayBeIntended }),
    accepted: acceptance ? { reason: acceptance.reason, at: acceptance.at } : null,
  };
}

function softened(diagnosis: Diagnosis): Diagnosis {
  return diagnosis.severity === 'error' ? { ...diagnosis, severity: 'warning', consequence: FOR_A_HELPER } : diagnosis;
}

function bySeverity(a: Finding, b: Finding): number {
  return SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity);
}
