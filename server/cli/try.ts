import type { Command } from 'commander';
import { bash, type Outcome } from '../../shared/call.ts';
import type { TryResult } from '../../shared/try.ts';
import { shorten } from '../../shared/wording.ts';
import { needsOfLaunch } from '../probe/launch-needs.ts';
import { createSandbox } from '../probe/sandbox.ts';
import { dataFolder } from '../store/data-folder.ts';
import { addLaunchOptions, type LaunchOptions, machineFrom, projectsFrom } from './launch-options.ts';
import { paint, printable, printJson, wrapped } from './terminal.ts';

interface Options extends LaunchOptions {
  call?: string;
  json?: boolean;
}

const HEADLINES: Record<Outcome, [text: string, colour: 'green' | 'yellow' | 'red' | 'gray']> = {
  stopped: ['Stopped.', 'green'],
  asks: ['Asks first.', 'yellow'],
  runs: ['Runs.', 'red'],
  unknown: ['Unknown.', 'gray'],
};

export function define(command: Command): void {
  addLaunchOptions(command)
    .argument('[command]', 'a Bash command; it is shown to the hooks and never run')
    .option('--call <file>', 'a JSON file that holds {tool, input}; - is stdin')
    .option('--json', 'print JSON')
    .action(async (text: string | undefined, options: Options) => {
      if (Boolean(text) === Boolean(options.call)) throw new Error('Give either a command in quotes, or --call FILE.');
      const [project = '', ...others] = projectsFrom(options);
      if (others.length > 0) throw new Error('A call is tried in one project at a time.');
      const call = options.call ? await (await import('./read-call.ts')).readCall(options.call) : bash(text ?? '');
      const machine = machineFrom(options);
      // The sandbox starts on another core while the rest is loaded and the hooks are read.
      const sandbox = createSandbox(dataFolder());
      const coolDown = sandbox.warmUp(needsOfLaunch({ project, machine }));
      const [{ launchFor }, { takeInventory }, { tryCall }, { openDatabaseIfPossible }] = await Promise.all([
        import('../claude/launch.ts'),
        import('../guards/inventory.ts'),
        import('../guards/try-call.ts'),
        import('./stored-state.ts'),
      ]);
      const db = openDatabaseIfPossible();
      const result = await tryCall({ db, sandbox }, takeInventory(db, launchFor(machine, project)), call).finally(
        coolDown,
      );
      if (options.json) printJson(result);
      else printResult(result);
    });
}

function printResult({ outcome, summary, hooks }: TryResult): void {
  const [headline, colour] = HEADLINES[outcome];
  console.log(`${paint(['bold', colour], headline)} ${printable(summary)}`);
  for (const { name, chosen, explanation, answer, source, matcher } of hooks) {
    const facts = printable([chosen ? 'asked' : 'not asked', matcher, source].filter(Boolean).join(' · '));
    console.log(
      `\n${chosen ? '●' : '○'} ${paint('bold', printable(name))}  ${paint('gray', facts)}\n${wrapped(explanation, 2)}`,
    );
    const said = answer?.stderr || answer?.stdout;
    if (said) console.log(paint('gray', wrapped(`It said: ${shorten(said, 400)}`, 2)));
  }
}
