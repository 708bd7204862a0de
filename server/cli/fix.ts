import { createInterface } from 'node:readline/promises';
import type { Command } from 'commander';
import { isError } from '../../shared/guard.ts';
import type { Preview } from '../../shared/repair.ts';
import { assessOnce } from '../guards/assess-once.ts';
import { toGuard } from '../guards/summary.ts';
import type { Assessment, Workbench } from '../guards/types.ts';
import { createSandbox } from '../probe/sandbox.ts';
import { applyPlan, undoRun } from '../repair/apply.ts';
import { type Plan, planRepairs } from '../repair/plan.ts';
import { previewOf, showRun } from '../repair/preview.ts';
import { dataFolder } from '../store/data-folder.ts';
import { type Db, openDatabase } from '../store/database.ts';
import { lastStandingRun, type StoredRun } from '../store/repairs.ts';
import { findingsOf } from './check-report.ts';
import { leftByHand, printOutcome, printRepairs, printUndone, printWithheld } from './fix-report.ts';
import { addLaunchOptions, type LaunchOptions, machineFrom, projectsFrom } from './launch-options.ts';
import { printable, printJson } from './terminal.ts';

interface Options extends LaunchOptions {
  yes?: boolean;
  untried?: boolean;
  undo?: boolean;
  json?: boolean;
}

/** One plan nearly always mends all. Another follows only if the real files behave unlike their copies. */
const MOST_ROUNDS = 3;

export function define(command: Command): void {
  addLaunchOptions(command)
    .option('-y, --yes', 'apply every safe repair without asking')
    .option('--untried', 'also take repairs that could not be tried; a guard that they switch on may refuse every call')
    .option('--undo', "reverse the project's whole last run")
    .option('--json', 'print JSON')
    .action((options: Options) => {
      // Unlike `check`, this cannot go on without a database: the original bytes are kept there.
      const db = openDatabase(dataFolder());
      return options.undo ? undo(db, options) : fix({ db, sandbox: createSandbox(dataFolder()) }, options);
    });
}

async function fix(workbench: Workbench, options: Options): Promise<void> {
  const { db } = workbench;
  const first = await survey(workbench, options);
  const offered = previewOf(first.plan);
  if (!options.json) printRepairs(offered);

  const rounds = options.yes ? MOST_ROUNDS : (await confirm(options, offered)) ? 1 : 0;
  let latest = first;
  let run: StoredRun | undefined;
  for (let round = 0; round < rounds && latest.plan.changes.length > 0; round++) {
    if (round > 0 && !options.json) printRepairs(previewOf(latest.plan));
    run = applyPlan(db, latest.plan, run);
    latest = await survey(workbench, options);
  }

  const { assessments, plan } = latest;
  const { repairs, files } = run ? showRun(run) : offered;
  const preview = { ...offered, repairs, files, withheld: plan.withheld };
  const applied = run !== undefined;
  const byHand = leftByHand(first.assessments, assessments, plan.repairs);
  if (options.json) {
    const guards = assessments.flatMap((assessment) => assessment.guards.map(toGuard));
    printJson({ ...preview, applied, byHand, guards, findings: assessments.flatMap(({ findings }) => findings) });
  } else {
    printWithheld(preview.withheld, byHand);
    printOutcome(preview, applied, assessments);
  }
  const hasErrors = assessments.flatMap(findingsOf).some(isError);
  if (hasErrors || plan.changes.length > 0) process.exitCode = 1;
}

/** Probes the real files, and works out the repairs that they need. */
async function survey(workbench: Workbench, options: Options): Promise<{ assessments: Assessment[]; plan: Plan }> {
  const results = await assessOnce(workbench, machineFrom(options), projectsFrom(options), { probe: true });
  const launches = results.map(({ inventory }) => inventory.setup.launch);
  return {
    assessments: results.map(({ assessment }) => assessment),
    plan: await planRepairs(workbench, launches, { untried: options.untried }),
  };
}

/** Asks on a terminal, and otherwise declines. */
async function confirm({ json }: Options, preview: Preview): Promise<boolean> {
  if (json || preview.name === null || !process.stdin.isTTY || !process.stdout.isTTY) return false;
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  const question = `Apply ${preview.repairs.length === 1 ? 'this repair' : 'these repairs'}? [y/N] `;
  const closed = new Promise<string>((resolve) => terminal.once('close', () => resolve('')));
  const answer = await Promise.race([terminal.question(question).catch(() => ''), closed]);
  terminal.close();
  return /^y(es)?$/i.test(answer.trim());
}

function undo(db: Db, options: Options): void {
  const run = lastStandingRun(db, projectsFrom(options));
  const undone = run && showRun(undoRun(db, run));
  if (options.json) printJson({ undone });
  else if (undone) printUndone(undone);
  else {
    const elsewhere = lastStandingRun(db, null)?.subjects[0]?.project;
    console.log(printable(`There is no repair to undo here.${elsewhere ? ` The last one was in ${elsewhere}.` : ''}`));
  }
}
