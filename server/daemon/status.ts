import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { counts, type Guard, type GuardDetail } from '../../shared/guard.ts';
import { SEVERITIES, STATES } from '../../shared/states.ts';
import type { GuardRow, Overview, ProjectSummary, Status, Summary } from '../../shared/status.ts';
import { DAY } from '../../shared/time.ts';
import { toGuard } from '../guards/summary.ts';
import { historyStart } from '../store/history.ts';
import { openIncidents, recentIncidents } from '../store/incidents.ts';
import type { Loop } from './loop.ts';

export function readStatus(loop: Loop): Promise<Status> {
  return describe(loop, toGuard);
}

export function readOverview(loop: Loop): Promise<Overview> {
  return describe(loop, toRow);
}

export function readSummary(loop: Loop): Summary {
  loop.catchUp();
  const assessments = loop.projects().map((project) => project.assessment);
  const guards = Object.fromEntries(STATES.map((state) => [state, 0])) as Summary['guards'];
  for (const { state } of assessments.flatMap((assessment) => assessment.guards)) guards[state]++;
  const findings = assessments.flatMap((assessment) => assessment.findings);
  return {
    guards,
    openIncidents: openIncidents(loop.db).length,
    projectErrors: findings.filter((finding) => finding.severity === 'error' && counts(finding)).length,
    warnings: loop.warnings().length,
    loading: loop.loading,
  };
}

async function describe<Row>(
  loop: Loop,
  toEntry: (guard: GuardDetail) => Row,
): Promise<Omit<Status, 'guards' | 'helpers'> & { guards: Row[]; helpers: Row[] }> {
  const sandbox = await loop.sandbox.status();
  loop.catchUp();
  const at = Date.now();
  const assessments = loop.projects().map((project) => project.assessment);
  return {
    guards: assessments.flatMap(({ guards }) => guards.map((guard) => toEntry(guard))),
    helpers: assessments.flatMap(({ helpers }) => helpers.map((helper) => toEntry(helper))),
    findings: assessments.flatMap(({ findings }) => findings),
    incidents: recentIncidents(loop.db, at - DAY),
    projects: summariseProjects(loop),
    sandbox,
    warnings: loop.warnings(),
    home: loop.machine.home,
    historyFrom: historyStart(loop.db),
    demo: loop.demo,
    loading: loop.loading,
    at,
  };
}

function toRow(detail: GuardDetail): GuardRow {
  const { findings, ...row }: Guard = toGuard(detail);
  const [worst] = findings
    .filter((finding) => counts(finding) && finding.severity !== 'info')
    .sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
  return { ...row, headline: worst?.title ?? null };
}

function summariseProjects(loop: Loop): ProjectSummary[] {
  return loop.roster.list().flatMap(({ folder, ignored, lastUsedAt }) => {
    const setup = loop.project(folder)?.inventory.setup;
    if (!setup && !ignored) return [];
    return {
      folder,
      name: basename(folder) || folder,
      ignored,
      lastUsedAt,
      claudeVersion: setup?.launch.version ?? null,
      versionReason: setup?.launch.versionReason ?? 'This project is ignored.',
      settingsFiles: setup?.settingsFiles.map((file) => ({ file, exists: existsSync(file) })) ?? [],
    };
  });
}
