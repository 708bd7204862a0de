import { Command, CommanderError } from 'commander';
import { version } from '../../package.json';
import { errorMessage } from '../../shared/wording.ts';
import { withDefaultCommand } from './default-command.ts';

type Loader = () => Promise<{ define(command: Command): void }>;

const COMMANDS: [name: string, summary: string, load: Loader][] = [
  ['serve', 'start the daemon and open the dashboard (the default)', () => import('./serve.ts')],
  ['open', 'pair a browser and open the dashboard', () => import('./open.ts')],
  ['status', 'show what the daemon sees now', () => import('./status.ts')],
  ['check', 'prove the guards once, with no daemon', () => import('./check.ts')],
  ['try', 'ask whether the hooks would stop a call', () => import('./try.ts')],
  ['notices', 'list the hook failures and denials that transcripts recorded', () => import('./notices.ts')],
  ['fix', 'show and apply repairs', () => import('./fix.ts')],
  ['drill', 'let the installed Claude Code confirm the verdicts', () => import('./drill.ts')],
  ['accept', 'accept a finding, so that it raises no alarm', () => import('./accept.ts')],
  ['allow', 'let guards be probed outside the sandbox', () => import('./allow.ts')],
  ['alerts', 'set up and test alert channels', () => import('./alerts.ts')],
  ['service', 'start the daemon at login', () => import('./service.ts')],
  ['share', "keep this machine's report in a team folder", () => import('./share.ts')],
  ['review', "review a team's reports", () => import('./review.ts')],
  ['demo', 'open a sample set-up to play with', () => import('./demo.ts')],
];

async function main(args: string[]): Promise<void> {
  const words = withDefaultCommand(args);
  const wanted = words[0] === 'help' ? words[1] : words[0];
  const program = new Command('guardwatch')
    .description('Proves whether your Claude Code guard hooks block, and tells you the moment they stop.')
    .version(version)
    .enablePositionalOptions()
    .exitOverride()
    .addHelpText('after', '\nExit codes: 0 fine, 1 problems found, 2 could not run.');
  for (const [name, summary, load] of COMMANDS) {
    const command = program.command(name).description(summary);
    if (name === wanted) (await load()).define(command);
  }
  await program.parseAsync(words, { from: 'user' });
}

// A reader such as `head` may close the pipe early.
process.stdout.on('error', () => process.exit());

main(process.argv.slice(2)).catch((error: unknown) => {
  if (!(error instanceof CommanderError)) console.error(`guardwatch: ${errorMessage(error)}`);
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : 2;
});
