import { writeFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { type Command, Option } from 'commander';
import { PERIOD_DAYS, type Review } from '../../shared/team.ts';
import { errorMessage } from '../../shared/wording.ts';
import { dataFolder } from '../store/data-folder.ts';
import { EXPORTS } from '../team/export/formats.ts';
import { loneMachine, readTeamFolder, type TeamFolder } from '../team/folder.ts';
import { reviewTeam } from '../team/review/review.ts';
import { writeSignOff } from '../team/sign-off.ts';
import { addLaunchOptions, type LaunchOptions } from './launch-options.ts';
import { machineText, reviewText } from './review-text.ts';
import { printable, printJson } from './terminal.ts';
import type { ThisMachine } from './this-machine.ts';
import { wholeNumber } from './whole-number.ts';

interface Options extends LaunchOptions {
  days: number;
  html?: string;
  csv?: string;
  json?: boolean;
  machine?: string;
  signOff?: string;
}

export function define(command: Command): void {
  addLaunchOptions(command)
    .argument('[folder]', 'the team folder; without one, reviews this machine alone')
    .option(
      '--days <n>',
      'the length of this period and of the last',
      wholeNumber(1, PERIOD_DAYS.longest),
      PERIOD_DAYS.usual,
    )
    .addOption(new Option('--machine <name>', "show one machine's timelines").conflicts('json'))
    .option('--html <file>', 'also write the review as one self-contained page')
    .option('--csv <file>', 'also write a line for each guard on each machine')
    .option('--json', 'print the review as JSON')
    .option('--sign-off <note>', 'mark this review done; the next opens on what changed since')
    .addHelpText('after', '\nExits 1 if a machine is failing now or the policy is breached.')
    .action(run);
}

async function run(path: string | undefined, options: Options): Promise<void> {
  if (path?.trim() === '') throw new Error('The folder is empty text. Give its path.');
  const folder =
    path === undefined
      ? await loneMachine(await (await own(options)).preview(), dataFolder())
      : await readTeamFolder(resolve(path));
  const review = reviewTeam(folder, options.days, Date.now());
  if (options.json) printJson(review);
  else console.log(options.machine ? machineText(review, folder.reports, options.machine) : reviewText(review));
  await writeExports(review, folder, options);
  if (options.signOff !== undefined) {
    const { machineName } = await (await own(options)).settings();
    const file = await writeSignOff(folder.path ?? dataFolder(), review, machineName, options.signOff);
    console.error(printable(`Signed off in ${file}`));
  }
  process.exitCode = review.passed ? 0 : 1;
}

/** Loaded late: reading a folder needs neither the database nor a daemon. */
async function own(options: LaunchOptions): Promise<ThisMachine> {
  return (await import('./this-machine.ts')).thisMachine(options);
}

async function writeExports(review: Review, { reports }: TeamFolder, options: Options): Promise<void> {
  for (const format of ['html', 'csv'] as const) {
    const file = options[format];
    if (file === undefined) continue;
    await writeFile(file, EXPORTS[format].render(review, reports)).catch((error) =>
      Promise.reject(new Error(`Cannot write the ${format.toUpperCase()} file: ${errorMessage(error)}`)),
    );
    if (!options.json) console.log(printable(`Wrote ${resolve(file)}`));
  }
}
