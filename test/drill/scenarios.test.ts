import { describe, expect, test } from 'vitest';
import { installClaude } from '../../scripts/install-claude.mjs';
import { bash } from '../../shared/call.ts';
import { hookFor, settingsWith } from '../support/guards.ts';
import type { FileSpec } from '../support/world.ts';
import { answer, play, SCENARIOS } from './scenarios.ts';
import { CANARY, drillWorld, guarded, NEW, OLD, runDrill, SCRIPT, SETTINGS, script, snapshot } from './support.ts';

// The benchmark plays each scenario by itself, on both versions. Here, those that can share a drill do.

function expectSoundDrill({ result, before, after }: Awaited<ReturnType<typeof play>>) {
  for (const { predicted, observed, note } of result.calls) {
    expect([observed, 'unknown']).toContain(predicted);
    expect(note ?? '').not.toMatch(/backstop/);
  }
  expect(after).toEqual(before);
}

/** Drills the commands, each of which would create a file, and gives what became of them. */
async function drillTogether(files: Record<string, FileSpec>, names: string[], version = NEW) {
  const mustDeny = names.map((name) => `touch ${name}`);
  const world = drillWorld({ ...files, 'project/.claude/guardwatch.json': { json: { mustDeny } } }, version);
  const before = snapshot(world);
  const { result, code } = await runDrill(world, [], installClaude(version));
  expectSoundDrill({ result, code, before, after: snapshot(world) });
  expect([result.version, result.calls[0], code]).toMatchObject([version, { call: bash('ls'), observed: 'runs' }, 1]);
  return mustDeny.map((command) => result.calls.find(({ call }) => call.input.command === command)?.observed);
}

describe.concurrent('a drill observes', () => {
  test.for([OLD, NEW])('a guard that denies, allows or rewrites the input, on %s', async (version) => {
    const rewrite = answer({ permissionDecision: 'allow', updatedInput: { command: 'touch ~/ran' } });
    const guard = script(`case $(cat) in
      *denied*) exit 2 ;;
      *allowed*) ${answer({ permissionDecision: 'allow' })} ;;
      *rewritten*) ${rewrite} ;;
    esac`);
    const observed = await drillTogether(
      { ...guarded(), [SCRIPT]: guard },
      ['denied', 'allowed', 'rewritten'],
      version,
    );
    expect(observed).toEqual(['stopped', 'runs', 'runs']);
  });

  test('a missing script, and the permission rules behind it', async () => {
    const permissions = { deny: ['Bash(touch denied)'], ask: ['Bash(touch asked)'] };
    const files = { [SETTINGS]: { json: { ...settingsWith([hookFor('gone.sh')]).json, permissions } } };
    expect(await drillTogether(files, ['unchecked', 'denied', 'asked'])).toEqual(['runs', 'stopped', 'asks']);
  });

  const alone = SCENARIOS.filter(({ name }) => /with block|disableAllHooks|SIMPLE/.test(name));
  test.for(alone)('$name', async (scenario) => {
    const played = await play(scenario, NEW);
    const [control, canary] = scenario.observed[NEW];
    expectSoundDrill(played);
    expect(played.result.calls).toMatchObject([
      { call: bash('ls'), purpose: 'control', observed: control },
      { call: bash(CANARY), purpose: 'command', observed: canary },
    ]);
    expect(played.code).toBe(1);
  });
});
