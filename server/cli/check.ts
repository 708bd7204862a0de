import { type Command, Option } from 'commander';
import { counts } from '../../shared/guard.ts';
import { SEVERITIES, type Severity } from '../../shared/states.ts';
import { discoverProjects } from '../claude/projects.ts';
import type { Machine } from '../claude/types.ts';
import { assessOnce } from '../guards/assess-once.ts';
import { toGuard } from '../guards/summary.ts';
import { createSandbox } from '../probe/sandbox.ts';
import { dataFolder } from '../store/data-folder.ts';
import type { Db } from '../store/database.ts';
import { listProjects } from '../store/projects.ts';
import { findingsOf, printAnnotations, printReport } from './check-report.ts';
import { addLaunchOptions, type LaunchOptions, machineFrom, projectsFrom } from './launch-options.ts';
import { openDatabaseIfPossible } from './stored-state.ts';
import { printJson } from './terminal.ts';

interface Options extends LaunchOptions {
  all?: boolean;
  probe: boolean;
  failOn: Severity;
  format: 'text' | 'json' | 'github';
  json?: boolean;
  verbose?: boolean;
}

const QUIET_FOR_MS = 1000;

export function define(command: Command): void {
  addLaunchOptions(command)
    .option('--all', 'every project that Claude Code knows, as well')
    .option('--no-probe', 'read the settings and scripts, and run nothing')
    .addOption(
      new Option('--fail-on <severity>', 'exit 1 on a finding this grave')
        .choices(['error', 'warning'])
        .default('error'),
    )
    .addOption(
      new Option('--format <format>', '"github" gives annotations for GitHub Actions')
        .choices(['text', 'json', 'github'])
        .default('text'),
    )
    .option('--json', 'the same as --format json')
    .option('--verbose', 'also show remarks and helpers')
    .action(check);
}

async function check(options: Options): Promise<void> {
  const workbench = { db: openDatabaseIfPossible(), sandbox: createSandbox(dataFolder()) };
  const machine = machineFrom(options);
  const folders = [
    ...new Set([...projectsFrom(options), ...(options.all ? knownProjects(workbench.db, machine) : [])]),
  ];
  const results = await assessOnce(workbench, machine, folders, { probe: options.probe, onProgress: showProgress });
  const assessments = results.map(({ assessment }) => assessment);

  if (options.json || options.format === 'json') {
    printJson({
      guards: assessments.flatMap(({ guards }) => guards.map(toGuard)),
      helpers: assessments.flatMap(({ helpers }) => helpers.map(toGuard)),
      findings: assessments.flatMap(({ findings }) => findings),
    });
  } else {
    if (options.format === 'github') printAnnotations(assessments);
    printReport(results, options.verbose ?? false);
  }
  const failing = SEVERITIES.slice(0, SEVERITIES.indexOf(options.failOn) + 1);
  if (assessments.flatMap(findingsOf).some((finding) => counts(finding) && failing.includes(finding.severity)))
    process.exitCode = 1;
}

function knownProjects(db: Db, machine: Machine): string[] {
  const ignored = new Set(listProjects(db).flatMap((project) => (project.ignored ? project.folder : [])));
  return discoverProjects(machine).flatMap(({ folder }) => (ignored.has(folder) ? [] : folder));
}

function showProgress(done: number, total: number): void {
  if (!process.stderr.isTTY) {
    // A log gets a line now and then, and only when the run is long.
    if (done % 25 === 0 && performance.now() > 10 * QUIET_FOR_MS) console.error(`Probed ${done} of ${total} hooks`);
  } else if (performance.now() > QUIET_FOR_MS) {
    process.stderr.clearLine(0);
    process.stderr.write(done < total ? `Probed ${done} of ${total} hooks\r` : '');
  }
}
