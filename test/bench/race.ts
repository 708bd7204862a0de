// Times guardwatch and the real Claude Code in turns. Both run inside one isolation, so neither pays for it.
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { installClaude } from '../../scripts/install-claude.mjs';
import { callOnce, startScriptedModel } from '../../server/drill/model.ts';
import { bash } from '../../shared/call.ts';
import { CLI, type World } from '../support/world.ts';
import { medians } from './measure.ts';

const VERSION = '2.1.358';
const ROUNDS = 15;

/** The median times of guardwatch and of Claude Code, whose model asks for `command` if one is given. */
export async function raceClaude(world: World, ours: string[], theirs: string[], command = ''): Promise<number[]> {
  // An overlay, because every further mount would slow guardwatch's own sandbox.
  const privateEtc = ['--overlay-src', '/etc', '--tmp-overlay', '/etc', '--tmpfs', '/etc/claude-code'];
  const isolation = ['--dev-bind', '/', '/', ...privateEtc, '--unshare-net', '--die-with-parent'];
  const race = JSON.stringify({ ours, theirs, command, claude: installClaude(VERSION), cwd: world.project });
  const { stdout } = await promisify(execFile)(
    'bwrap',
    [...isolation, process.execPath, '--import', 'tsx', import.meta.filename, race],
    { env: world.env },
  );
  return JSON.parse(stdout);
}

if (process.argv[1] === import.meta.filename) {
  const { ours, theirs, command, claude, cwd } = JSON.parse(process.argv[2]);
  let script = callOnce({ name: 'Bash', input: {} });
  const model = await startScriptedModel((request) => script(request));
  const run = (file: string, args: string[]) => {
    const running = promisify(execFile)(file, args, { cwd, env: { ...process.env, ...model.env, IS_SANDBOX: '1' } });
    running.child.stdin?.end();
    return running;
  };
  const runClaude = () => {
    script = callOnce({ name: 'Bash', input: bash(command).input });
    return run(claude, theirs);
  };
  console.log(
    JSON.stringify(
      await medians(ROUNDS, () => run(process.execPath, [CLI, ...ours, '--claude-version', VERSION]), runClaude),
    ),
  );
  await model.close();
}
