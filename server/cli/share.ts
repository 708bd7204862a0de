import { resolve } from 'node:path';
import { type Command, Option } from 'commander';
import type { TeamSettings } from '../../shared/team.ts';
import { count } from '../../shared/wording.ts';
import { reportText } from '../team/report/file.ts';
import type { Report } from '../team/report/format.ts';
import { addLaunchOptions, type LaunchOptions } from './launch-options.ts';
import { printable, printJson } from './terminal.ts';
import { type ThisMachine, thisMachine } from './this-machine.ts';

interface Options extends LaunchOptions {
  name?: string;
  preview?: boolean;
  stop?: boolean;
  otlp?: boolean;
  json?: boolean;
}

export function define(command: Command): void {
  addLaunchOptions(command)
    .argument('[folder]', 'a folder that the team syncs; without one, shows what is shared now')
    .option('--name <name>', "this machine's name in reviews (default: its host name)")
    .addOption(new Option('--preview', 'print the exact report, and share nothing').conflicts(['stop', 'otlp']))
    .addOption(new Option('--stop', "stop sharing, and remove this machine's report").conflicts('name'))
    .option('--otlp', 'push metrics to the collector that the OTEL_* variables name')
    .option('--no-otlp', 'stop pushing metrics')
    .option('--json', 'print the result as JSON')
    .addHelpText('after', '\nA report holds no prompt, tool input, command, hook output, environment value or path.')
    .action(share);
}

async function share(folder: string | undefined, options: Options): Promise<void> {
  if (folder?.trim() === '') throw new Error('The folder is empty text. Give its path.');
  const machine = await thisMachine(options);
  if (options.preview) return void process.stdout.write(reportText(await machine.preview(options.name)));

  const done = options.stop ? await stop(machine) : await start(machine, folder, options.name);
  if (options.otlp !== undefined) await machine.switchMetrics(options.otlp);
  const settings = await machine.settings();
  if (settings.sharing?.problem || settings.metrics?.problem) process.exitCode = 1;
  if (options.json) return printJson({ ...settings, daemon: machine.hasDaemon });
  for (const line of [...done, ...describe(settings, machine.hasDaemon)]) console.log(printable(line));
}

/** A name alone renames the machine in the folder that it shares to. */
async function start(machine: ThisMachine, folder: string | undefined, name: string | undefined): Promise<string[]> {
  if (folder === undefined && name === undefined) return [];
  const target = folder ?? (await machine.settings()).sharing?.folder;
  if (target === undefined) throw new Error('Give the team folder too: guardwatch share FOLDER --name NAME');
  return [summarise(await machine.share(resolve(target), name))];
}

async function stop(machine: ThisMachine): Promise<string[]> {
  const removed = await machine.stopSharing();
  return removed ? [`Removed ${removed}.`] : [];
}

function summarise({ projects }: Report): string {
  const guards = projects.flatMap((project) => project.guards);
  return `Wrote a report of ${count(guards.length, 'guard')} in ${count(projects.length, 'project')}.`;
}

function describe({ machineName, sharing, metrics }: TeamSettings, hasDaemon: boolean): string[] {
  const lines = [
    sharing ? `This machine is shared as ${machineName} in ${sharing.file}` : 'This machine shares no report.',
    sharing?.problem,
    metrics && 'Pushing OTLP metrics is on.',
    metrics?.problem,
    (sharing || metrics) &&
      (hasDaemon
        ? 'The daemon keeps it current.'
        : 'No daemon is running. Start `guardwatch` to keep it current, or the team will stop hearing from this machine.'),
    sharing && 'See what is shared with `guardwatch share --preview`, and end it with `guardwatch share --stop`.',
  ];
  return lines.filter((line) => typeof line === 'string');
}
