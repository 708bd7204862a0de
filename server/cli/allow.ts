import type { Command } from 'commander';
import { redact } from '../../shared/redact.ts';
import { count } from '../../shared/wording.ts';
import { launchFor } from '../claude/launch.ts';
import { whyNeverProbed } from '../guards/access.ts';
import { takeInventory } from '../guards/inventory.ts';
import { commandLineOf } from '../probe/anatomy/anatomy.ts';
import { removeAllowance, saveAllowance } from '../store/allowances.ts';
import { dataFolder } from '../store/data-folder.ts';
import { openDatabase } from '../store/database.ts';
import { addLaunchOptions, type LaunchOptions, machineFrom, projectsFrom } from './launch-options.ts';
import { printable, printJson } from './terminal.ts';

interface Options extends LaunchOptions {
  timer?: boolean;
  revoke?: boolean;
  json?: boolean;
}

export function define(command: Command): void {
  addLaunchOptions(command)
    .argument('[guard...]', "names or ids; all of the project's hooks if none is given")
    .option('--timer', 'also probe them every few minutes, and not only on request and after a change')
    .option('--revoke', 'take the permission back')
    .option('--json', 'print JSON')
    .addHelpText(
      'after',
      '\nWhere there is no sandbox, an allowed guard is run as it is, with its side effects.\nAn allowed http guard is contacted even if it is not on this machine.\nThe permission ends when the command or its files change.',
    )
    .action(allow);
}

function allow(names: string[], options: Options): void {
  const db = openDatabase(dataFolder());
  const machine = machineFrom(options);
  const all = projectsFrom(options)
    .flatMap((folder) => takeInventory(db, launchFor(machine, folder)).subjects)
    .filter((subject) => !whyNeverProbed(subject));
  const unknown = names.find((wanted) => !all.some(({ id, name }) => wanted === id || wanted === name));
  if (unknown) throw new Error(`No hook here is called "${unknown}". \`guardwatch check --no-probe\` lists them.`);
  const chosen = all.filter(({ id, name }) => names.length === 0 || names.includes(id) || names.includes(name));

  for (const { id, contentHash } of chosen) {
    if (options.revoke) removeAllowance(db, id);
    else saveAllowance(db, id, contentHash, { onTimer: options.timer ?? false });
  }
  const hooks = chosen.map(({ id, name, hook, setup }) => ({
    id,
    name,
    project: setup.launch.project,
    command: redact(commandLineOf(hook)),
  }));
  if (options.json) {
    printJson({ [options.revoke ? 'revoked' : 'allowed']: hooks });
    return;
  }
  console.log(
    options.revoke
      ? `${count(hooks.length, 'hook')} may no longer run outside a sandbox.`
      : `${count(hooks.length, 'hook')} may now be probed without a sandbox, until the command or its files change.`,
  );
  for (const { name, command } of hooks) console.log(printable(`  ${name}: ${command}`));
}
