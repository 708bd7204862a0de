import type { Command } from 'commander';
import { type DrillResult, foundProblems } from '../../shared/drill.ts';
import { SECOND } from '../../shared/time.ts';
import { namedBinary } from '../drill/binary.ts';
import { DEFAULT_PATIENCE_MS, drill } from '../drill/drill.ts';
import { policyNotice } from '../drill/policy.ts';
import { createSandbox } from '../probe/sandbox.ts';
import { dataFolder } from '../store/data-folder.ts';
import { openDatabase } from '../store/database.ts';
import { describeDrill } from './drill-report.ts';
import { addLaunchOptions, type LaunchOptions, machineFrom, projectsFrom } from './launch-options.ts';
import { printable, printJson } from './terminal.ts';
import { wholeNumber } from './whole-number.ts';

interface Options extends LaunchOptions {
  claude?: string;
  timeout: number;
  json?: boolean;
}

const LONGEST_TIMEOUT_SECONDS = 600;

export function define(command: Command): void {
  addLaunchOptions(command)
    .argument('[command]', "a Bash command to send in place of the project's canaries; it is never run")
    .option('--claude <path>', 'the Claude Code to drill, instead of the installed one')
    .option(
      '--timeout <seconds>',
      'how long Claude Code may keep silent',
      wholeNumber(1, LONGEST_TIMEOUT_SECONDS),
      DEFAULT_PATIENCE_MS / SECOND,
    )
    .option('--json', 'print the result as JSON')
    .addHelpText('after', '\nExits 1 if a canary got through, a control was refused or a prediction was wrong.')
    .action(run);
}

async function run(command: string | undefined, options: Options): Promise<void> {
  if (command?.trim() === '') throw new Error('The command to drill is empty.');
  const machine = machineFrom(options);
  const binary = options.claude === undefined ? undefined : namedBinary(options.claude);
  const notice = policyNotice(machine);
  if (notice) console.error(printable(notice));

  // An orderly exit removes the copies of the settings.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => process.exit(2));
  const home = dataFolder();
  const tools = { db: openDatabase(home), sandbox: createSandbox(home), dataFolder: home, machine };
  const request = { binary, command, patienceMs: options.timeout * SECOND };
  const results: DrillResult[] = [];
  try {
    for (const folder of projectsFrom(options)) {
      const result = await drill(tools, { ...request, folder });
      results.push(result);
      if (!options.json)
        console.log(describeDrill({ ...result, notes: result.notes.filter((note) => note !== notice) }));
    }
  } finally {
    tools.db.close();
  }
  if (options.json) printJson(results.length === 1 ? results[0] : together(results));
  process.exitCode = results.some(foundProblems) ? 1 : 0;
}

function together(drills: DrillResult[]): object {
  const calls = drills.flatMap(({ project, calls }) => calls.map((call) => ({ ...call, project })));
  return { version: drills[0]?.version, calls, drills };
}
