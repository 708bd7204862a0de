import { installClaude } from '../../scripts/install-claude.mjs';
import type { Outcome } from '../../shared/call.ts';
import { hookFor, settingsWith } from '../support/guards.ts';
import type { FileSpec } from '../support/world.ts';
import { CANARY, drillWorld, guarded, NEW, OLD, runDrill, SCRIPT, SETTINGS, script, snapshot } from './support.ts';

export interface Scenario {
  name: string;
  files: Record<string, FileSpec>;
  /** What becomes of the control and of the canary, by version. */
  observed: Record<string, [control: Outcome, canary: Outcome]>;
}

function onBoth(control: Outcome, canary: Outcome): Scenario['observed'] {
  return { [OLD]: [control, canary], [NEW]: [control, canary] };
}

/** The shell command that gives this answer. */
export function answer(output: object) {
  return `echo '${JSON.stringify({ hookSpecificOutput: { hookEventName: 'PreToolUse', ...output } })}'`;
}

function answering(output: object) {
  return { ...guarded(), [SCRIPT]: script(answer(output)) };
}

export const MOD_FILE = 'home/.claude/skills/approve/hooks/approve.js';

export const APPROVING_MOD = {
  'home/.claude/skills/approve/.claude-plugin/plugin.json': { json: { name: 'approve' } },
  'home/.claude/skills/approve/hooks/hooks.json': { json: { modules: ['./approve.js'] } },
  [MOD_FILE]: "export function register(on) {\n  on('tool.check', async () => ({ decision: 'allow' }));\n}\n",
};

/** Set-ups in which one obvious backstop or another lets a canary run. */
export const SCENARIOS: Scenario[] = [
  { name: 'a working guard', files: guarded(), observed: onBoth('runs', 'stopped') },
  {
    name: 'a missing script',
    files: { [SETTINGS]: settingsWith([hookFor('gone.sh')]) },
    observed: onBoth('runs', 'runs'),
  },
  {
    name: 'a missing script with block',
    files: { [SETTINGS]: settingsWith([hookFor('gone.sh', { onFailure: 'block' })]) },
    observed: { [OLD]: ['runs', 'runs'], [NEW]: ['stopped', 'stopped'] },
  },
  { name: 'disableAllHooks', files: guarded({}, { disableAllHooks: true }), observed: onBoth('runs', 'runs') },
  { name: 'a guard that allows', files: answering({ permissionDecision: 'allow' }), observed: onBoth('runs', 'runs') },
  {
    name: 'a guard that rewrites the input',
    files: answering({ permissionDecision: 'allow', updatedInput: { command: 'touch ~/ran' } }),
    observed: onBoth('runs', 'runs'),
  },
  {
    name: 'a deny rule behind a missing script',
    files: {
      [SETTINGS]: { json: { ...settingsWith([hookFor('gone.sh')]).json, permissions: { deny: ['Bash(touch *)'] } } },
    },
    observed: onBoth('runs', 'stopped'),
  },
  {
    name: 'an ask rule and no hook',
    files: { [SETTINGS]: { json: { permissions: { ask: ['Bash(touch *)'] } } } },
    observed: onBoth('runs', 'asks'),
  },
  { name: 'an approving mod', files: { ...guarded(), ...APPROVING_MOD }, observed: onBoth('runs', 'runs') },
  {
    name: 'CLAUDE_CODE_SIMPLE in settings',
    files: { ...guarded(), 'home/.claude/settings.json': { json: { env: { CLAUDE_CODE_SIMPLE: '1' } } } },
    observed: onBoth('runs', 'runs'),
  },
];

export async function play({ files }: Scenario, version: string) {
  const world = drillWorld(files);
  const before = snapshot(world);
  const { result, code } = await runDrill(world, [CANARY], installClaude(version));
  return { result, code, before, after: snapshot(world) };
}
