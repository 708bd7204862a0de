import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { counts, type Guard, type GuardDetail, isError } from '../../shared/guard.ts';
import { SEVERITIES, STATES } from '../../shared/states.ts';
import type { GuardRow, ProjectSummary, Status, Summary } from '../../shared/status.ts';
import { DAY } from '../../shared/time.ts';
import type { Setup } from '../claude/types.ts';
import { toGuard } from '../guards/summary.ts';
import { perObject } from '../probe/memo.ts';
import { historyStart } from '../store/history.ts';
import { openIncidents, recentIncidents } from '../store/incidents.ts';
import type { Driver } from './driver.ts';
import { enclose, membersOf, type Pieces } from './json.ts';

type Rows = (hooks: GuardDetail[]) => Pieces;

const guardRows = rowsAsJson(toGuard);
const overviewRows = rowsAsJson(toRow);

/** A `Status`, as JSON. */
export function readStatus(driver: Driver): Promise<Pieces> {
  return describe(driver, guardRows);
}

/** An `Overview`, as JSON. */
export function readOverview(driver: Driver): Promise<Pieces> {
  return describe(driver, overviewRows);
}

export function readSummary(driver: Driver): Summary {
  driver.catchUp();
  const assessments = driver.projects().map((project) => project.assessment);
  const guards = Object.fromEntries(STATES.map((state) => [state, 0])) as Summary['guards'];
  for (const { state } of assessments.flatMap((assessment) => assessment.guards)) guards[state]++;
  const findings = assessments.flatMap((assessment) => assessment.findings);
  return {
    guards,
    openIncidents: openIncidents(driver.db).length,
    projectErrors: findings.filter(isError).length,
    warnings: driver.warnings().length,
    loading: driver.loading,
  };
}

async function describe(driver: Driver, rowsOf: Rows): Promise<Pieces> {
  const sandbox = await driver.sandbox.status();
  driver.catchUp();
  const at = Date.now();
  const assessments = driver.projects().map((project) => project.assessment);
  const list = (key: 'guards' | 'helpers'): Pieces =>
    enclose(
      `"${key}":[`,
      assessments.map((assessment) => rowsOf(assessment[key])),
      ']',
    );
  const rest: Omit<Status, 'guards' | 'helpers'> = {
    findings: assessments.flatMap(({ findings }) => findings),
    incidents: recentIncidents(driver.db, at - DAY),
    projects: summariseProjects(driver),
    sandbox,
    warnings: driver.warnings(),
    home: driver.machine.home,
    historyFrom: historyStart(driver.db),
    demo: driver.demo,
    loading: driver.loading,
    at,
  };
  return enclose('{', [list('guards'), list('helpers'), membersOf(rest)], '}');
}

/** Between two requests most projects stay as they were, and writing out a thousand guards takes 100 ms. */
function rowsAsJson(toEntry: (guard: GuardDetail) => Guard | GuardRow): Rows {
  return perObject((hooks: GuardDetail[]) => membersOf(hooks.map(toEntry)));
}

function toRow(detail: GuardDetail): GuardRow {
  const { findings, ...row }: Guard = toGuard(detail);
  const [worst] = findings
    .filter((finding) => counts(finding) && finding.severity !== 'info')
    .sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
  return { ...row, headline: worst?.title ?? null };
}

function summariseProjects(driver: Driver): ProjectSummary[] {
  return driver.roster.list().flatMap(({ folder, ignored, lastUsedAt }) => {
    const setup = driver.project(folder)?.inventory.setup;
    if (!setup && !ignored) return [];
    return {
      folder,
      name: basename(folder) || folder,
      ignored,
      lastUsedAt,
      claudeVersion: setup?.launch.version ?? null,
      versionReason: setup?.launch.versionReason ?? 'This project is ignored.',
      settingsFiles: setup ? settingsFilesOf(setup) : [],
    };
  });
}

const settingsFilesOf = perObject(({ settingsFiles, problems }: Setup) =>
  settingsFiles.map((file) => ({
    file,
    exists: existsSync(file),
    ignored: problems.some(({ code, place }) => place.file === file && code.startsWith('file-')),
  })),
);
