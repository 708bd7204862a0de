import { relative } from 'node:path';
import { counts, type Finding, type GuardDetail } from '../../shared/guard.ts';
import { isBroken, STATE_LABELS, STATES } from '../../shared/states.ts';
import { count } from '../../shared/wording.ts';
import type { Assessment, Inventory } from '../guards/types.ts';
import { paint, printable, severityWord, stateMark, wrapped } from './terminal.ts';

const ANNOTATION_LEVELS = { error: 'error', warning: 'warning', info: 'notice' };

export function findingsOf({ guards, helpers, findings }: Assessment): Finding[] {
  return [...findings, ...[...guards, ...helpers].flatMap((hook) => hook.findings)];
}

export function printReport(results: { inventory: Inventory; assessment: Assessment }[], verbose: boolean): void {
  const isShown = (finding: Finding): boolean => verbose || (finding.severity !== 'info' && counts(finding));
  for (const { inventory, assessment } of results) {
    const { project, version } = inventory.setup.launch;
    const helpers = assessment.helpers.filter((helper) => verbose || helper.findings.some(isShown));
    const findings = assessment.findings.filter(isShown);
    if (results.length > 1 && assessment.guards.length + helpers.length + findings.length === 0) continue;

    console.log(
      `${paint('bold', printable(project))}  ${paint('gray', version ? `Claude Code ${version}` : 'no Claude Code version found')}\n`,
    );
    const told = new Set<string>();
    for (const hook of [...assessment.guards, ...helpers]) printHook(hook, hook.findings.filter(isShown), told);
    for (const finding of findings) printFinding(finding, project);
    if (assessment.guards.length === 0) {
      console.log(
        `No guards were found. Looked in:\n${inventory.setup.settingsFiles.map((file) => `  ${printable(file)}`).join('\n')}\n`,
      );
    }
  }
  const assessments = results.map(({ assessment }) => assessment);
  const hidden = assessments.flatMap(findingsOf).filter((finding) => !isShown(finding)).length;
  console.log(
    summaryOf(assessments) + (hidden > 0 ? paint('gray', ` --verbose shows ${count(hidden, 'more remark')}.`) : ''),
  );
}

/** Workflow commands, which GitHub Actions shows on the lines that they name. */
export function printAnnotations(assessments: Assessment[]): void {
  const escaped = (text: string, special: RegExp): string => printable(text).replace(special, encodeURIComponent);
  const lines = assessments
    .flatMap(findingsOf)
    .filter(counts)
    .map(({ severity, place, title, rule, message }) => {
      const file = place && relative(process.env.GITHUB_WORKSPACE ?? process.cwd(), place.file);
      const properties = Object.entries({ file, line: place?.line, title: `${title} (${rule})` })
        .filter(([, value]) => value)
        .map(([name, value]) => `${name}=${escaped(String(value), /[%:,]/g)}`);
      return `::${ANNOTATION_LEVELS[severity]} ${properties.join(',')}::${escaped(message, /%/g)}`;
    });
  for (const line of new Set(lines)) console.log(line);
}

/** `told` holds the explanations already given, which a second guard need not repeat. */
function printHook(hook: GuardDetail, findings: Finding[], told: Set<string>): void {
  const isGuard = hook.role === 'guard';
  const label = isGuard ? `${STATE_LABELS[hook.state]}${hook.asksFirst ? ', asks first' : ''}` : 'Helper';
  const facts = printable([hook.event, hook.matcher, hook.source].filter(Boolean).join(' · '));
  console.log(
    `${isGuard ? stateMark(hook.state) : '·'} ${paint('bold', printable(hook.name))}  ${label}  ${paint('gray', facts)}`,
  );
  if (isGuard && !isBroken(hook.state)) console.log(wrapped(hook.reason, 2));
  for (const finding of findings) {
    const explanation = finding.cause + finding.remedy;
    if (told.has(explanation))
      console.log(
        `  ${severityWord(finding.severity)} ${finding.title}, as above ${paint('gray', placeOf(finding, hook.project))}`,
      );
    else printFinding(finding, hook.project, 2);
    told.add(explanation);
  }
  console.log();
}

export function printFinding(finding: Finding, project: string, indent = 0): void {
  const { severity, title, rule, consequence, cause, remedy, edit, accepted, symptoms } = finding;
  const margin = ' '.repeat(indent);
  console.log(
    `${margin}${accepted ? 'accepted' : severityWord(severity)} ${title} ${paint('gray', `[${rule}] ${placeOf(finding, project)}`)}`,
  );
  console.log(wrapped(`${consequence} ${cause}`, indent + 2));
  console.log(wrapped(accepted ? `Accepted: ${accepted.reason}` : `→ ${remedy}`, indent + 2));
  if (edit) {
    console.log(paint('red', `${margin}    - ${printable(edit.before)}`));
    for (const line of edit.after.split('\n')) console.log(paint('green', `${margin}    + ${printable(line)}`));
  }
  if (symptoms.length > 0)
    console.log(paint('gray', wrapped(`This also explains: ${symptoms.join('; ')}.`, indent + 2)));
  if (indent === 0) console.log();
}

function placeOf({ place }: Finding, project: string): string {
  return place ? printable(`${place.file.replace(`${project}/`, '')}${place.line ? `:${place.line}` : ''}`) : '';
}

export function summaryOf(assessments: Assessment[]): string {
  const guards = assessments.flatMap((assessment) => assessment.guards);
  const findings = assessments.flatMap(findingsOf).filter(counts);
  const states = STATES.map(
    (state) => [guards.filter((guard) => guard.state === state).length, STATE_LABELS[state]] as const,
  )
    .filter(([amount]) => amount > 0)
    .map(([amount, label]) => `${amount} × ${label}`);
  const problems = (['error', 'warning'] as const).map((severity) =>
    count(findings.filter((finding) => finding.severity === severity).length, severity),
  );
  return `${count(guards.length, 'guard')}${states.length > 0 ? `: ${states.join('; ')}` : ''}. ${problems.join(', ')}.`;
}
