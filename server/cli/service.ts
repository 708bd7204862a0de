import { realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Command } from 'commander';
import type { ServiceJob } from '../alerts/service/definitions.ts';
import { installService, serviceManager, uninstallService } from '../alerts/service/install.ts';
import { dataFolder } from '../store/data-folder.ts';
import { addLaunchOptions, type LaunchOptions, machineFrom } from './launch-options.ts';
import { printJson } from './terminal.ts';
import { parsePort } from './whole-number.ts';

interface InstallOptions extends LaunchOptions {
  port?: number;
  print?: boolean;
  json?: boolean;
}

const CARRIED = /^(LANG|OTEL_\w+|(HTTPS?|NO)_PROXY|NODE_EXTRA_CA_CERTS)$/i;

export function define(command: Command): void {
  addLaunchOptions(command.command('install'))
    .description('start the daemon now and at every login, with the PATH of this shell')
    .option('--port <n>', 'the port to listen on', parsePort)
    .option('--print', 'only print the systemd unit or launchd agent')
    .option('--json', 'print the result as JSON')
    .action(install);
  command
    .command('uninstall')
    .description('stop the service and remove it; history and settings stay')
    .option('--json', 'print the result as JSON')
    .action(uninstall);
}

function install(options: InstallOptions): void {
  const manager = serviceManager();
  const job = jobFrom(options);
  if (options.print) {
    const definition = manager.define(job);
    if (options.json) printJson({ manager: manager.name, file: manager.file, definition });
    else process.stdout.write(definition);
    return;
  }
  installService(manager, job);
  if (options.json) printJson({ manager: manager.name, file: manager.file });
  else
    console.log(`guardwatch now starts at login (${manager.file}). Run \`guardwatch open\` to see the dashboard.
If a daemon was running already, the service takes over at your next login.
Install it again when your PATH changes, or Node or guardwatch moves.`);
}

function uninstall(options: { json?: boolean }): void {
  const manager = serviceManager();
  const { removed, problem } = uninstallService(manager);
  if (options.json) printJson({ manager: manager.name, file: manager.file, removed, problem });
  else if (!removed) console.log('No service is installed.');
  else console.log(`Removed ${manager.file}.${problem ? ` ${manager.name} could not stop it: ${problem}` : ''}`);
}

/** A service gets almost no environment, and guards must be probed with the `PATH` that Claude Code has. */
function jobFrom(options: InstallOptions): ServiceJob {
  const { env, configDir } = machineFrom(options);
  const flag = (name: string, values: (string | number | undefined)[]): string[] =>
    values.flatMap((value) => (value === undefined ? [] : [name, String(value)]));
  return {
    program: process.execPath,
    args: [
      realpathSync(process.argv[1] ?? ''),
      'serve',
      '--no-open',
      ...flag('--port', [options.port]),
      ...flag('--project', options.project ?? []),
      ...flag('--claude-version', [options.claudeVersion]),
      ...flag('--managed-dir', [options.managedDir && resolve(options.managedDir)]),
      ...flag(
        '--env',
        Object.entries(options.env ?? {}).map((pair) => pair.join('=')),
      ),
    ],
    env: {
      PATH: machineFrom({}).env.PATH ?? '',
      GUARDWATCH_DATA_DIR: dataFolder(),
      ...Object.fromEntries(Object.entries(env).filter(([name]) => CARRIED.test(name))),
      ...(env.CLAUDE_CONFIG_DIR && { CLAUDE_CONFIG_DIR: configDir }),
    },
  };
}
