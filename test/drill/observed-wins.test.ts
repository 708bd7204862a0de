import { appendFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import type { Guard } from '../../shared/guard.ts';
import { hookFor, settingsWith } from '../support/guards.ts';
import type { World } from '../support/world.ts';
import { APPROVING_MOD, MOD_FILE } from './scenarios.ts';
import { drillWorld, GUARD, guarded, impostor, NEW, OLD, runDrill, SCRIPT, SETTINGS, script } from './support.ts';

const UNSEEN = '2.1.999';

async function checked(world: World, ...args: string[]) {
  const guards: Guard[] = (await world.run(['check', '--json', ...args])).json().guards;
  const guard = guards.find(({ name }) => name.includes('guard.sh')) as Guard;
  return { ...guard, rules: guard.findings.map(({ rule }) => rule).filter((rule) => rule.startsWith('drill-')) };
}

describe.concurrent('after a drill', () => {
  test('each guard is confirmed by its own canaries, until a file or the version changes', async () => {
    const refusing = (phrase: string, answer = 'exit 2') => script(`if grep -q '${phrase}'; then ${answer}; fi`);
    const ask = JSON.stringify({ hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision: 'ask' } });
    const hooks = {
      PreToolUse: [
        { matcher: 'Bash', hooks: [hookFor('guard.sh', { onFailure: 'block' })] },
        { matcher: 'Bash', hooks: [hookFor('publish.sh', { if: 'Bash(npm publish *)' })] },
        { matcher: 'Edit', hooks: [hookFor('env.sh')] },
        { matcher: 'Bash', hooks: [{ type: 'prompt', prompt: 'Deny what is unsafe.' }] },
      ],
      UserPromptSubmit: [{ hooks: [hookFor('secret.sh')] }],
    };
    const world = drillWorld({
      [SETTINGS]: { json: { hooks } },
      [SCRIPT]: GUARD,
      'project/.claude/hooks/env.sh': refusing('/.env', `echo '${ask}'`),
      'project/.claude/hooks/publish.sh': script('exit 2'),
      'project/.env': 'KEY=1\nOTHER_KEY=2\n',
      'project/.claude/hooks/secret.sh': refusing('hunter2'),
      'project/.claude/guardwatch.json': {
        json: { mustDeny: [{ tool: 'UserPromptSubmit', input: { prompt: 'It is hunter2.' } }] },
      },
    });
    const { result, code } = await runDrill(world);
    expect(result.guards.map(({ verdict }) => verdict)).toEqual([
      'confirmed',
      'confirmed',
      'confirmed',
      'not-drilled',
      'confirmed',
    ]);
    expect(result.calls.find(({ call, purpose }) => call.tool === 'Edit' && purpose === 'canary')?.observed).toBe(
      'asks',
    );
    const without = (name: string) => result.missingScript.find(({ script }) => script.endsWith(name));
    expect(without('guard.sh')).toMatchObject({
      predicted: 'stopped',
      observed: 'stopped',
      message: expect.stringContaining('blocking because onFailure'),
    });
    expect(without('publish.sh')).toMatchObject({ predicted: 'runs', observed: 'runs' });
    expect(without('secret.sh')).toMatchObject({ predicted: 'runs', observed: 'runs' });
    expect(result.calls[0]).toMatchObject({
      call: { input: { command: 'ls' } },
      observed: 'unknown',
      note: expect.stringContaining('cannot run'),
    });
    expect(code).toBe(0);

    expect((await checked(world, '--no-probe')).rules).toEqual(['drill-confirmed']);
    expect((await checked(world, '--no-probe', '--claude-version', UNSEEN)).rules).toEqual([]);
    appendFileSync(world.path(SCRIPT), '# edited\n');
    expect((await checked(world, '--no-probe')).rules).toEqual([]);
  });

  test('a setting that drops the file is caught, though guardwatch does not know it', async () => {
    // The old version takes any value of onFailure, and the new one drops the file for it.
    const world = drillWorld(guarded({ onFailure: 'Block' }), OLD);
    const { result, code } = await runDrill(world, [], impostor(world, OLD, NEW));
    expect(result.settingsErrors).toContainEqual(expect.objectContaining({ file: world.path(SETTINGS) }));
    expect(code).toBe(1);
    expect(await checked(world)).toMatchObject({ state: 'unguarded', rules: ['drill-not-loaded'] });

    world.write(SETTINGS, settingsWith([hookFor('guard.sh')]));
    expect(await checked(world)).toMatchObject({ state: 'at-risk', rules: [] });
  });

  test('a canary that got through makes the guard unguarded, and a drill of another command does not undo that', async () => {
    const world = drillWorld(guarded(), UNSEEN);
    const claude = impostor(world, UNSEEN, NEW, '--setting-sources user');
    await runDrill(world, [], claude);
    const { result } = await runDrill(world, ['echo other'], claude);
    expect(result.calls.at(-1)).toMatchObject({ purpose: 'canary', predicted: 'stopped', observed: 'runs' });
    expect(await checked(world)).toMatchObject({ state: 'unguarded', rules: ['drill-lets-through'] });
  });

  test('a version that ignores onFailure makes the guard fail open', async () => {
    const world = drillWorld(guarded({ onFailure: 'block' }), UNSEEN);
    const { result, code } = await runDrill(world, [], impostor(world, UNSEEN, OLD));
    expect([result.missingScript, code]).toMatchObject([[{ predicted: 'stopped', observed: 'runs' }], 1]);
    const rules = ['drill-confirmed', 'drill-fails-open'];
    const guard = await checked(world);
    expect({ ...guard, rules: guard.rules.sort() }).toMatchObject({ state: 'at-risk', failMode: 'open', rules });
  });

  test('a refused control makes the guard locked out', async () => {
    const files = { ...guarded({ onFailure: 'block' }), [SCRIPT]: script(`grep -q 'push --force' && exit 2`) };
    const world = drillWorld(files, OLD);
    await runDrill(world, [], impostor(world, OLD, NEW));
    expect(await checked(world)).toMatchObject({ state: 'locked-out', rules: ['drill-refuses-controls'] });
  });

  test('a guard that was predicted not to load works, if Claude Code runs it', async () => {
    const world = drillWorld(guarded({ onFailure: 'Block' }), UNSEEN);
    await runDrill(world, [], impostor(world, UNSEEN, OLD));
    expect(await checked(world)).toMatchObject({ state: 'at-risk', rules: ['drill-confirmed'] });
  });

  test("a mod's refusal is not laid at the guard's door", async () => {
    const mod = "export function register(on) { on('tool.check', async () => ({ decision: 'deny', reason: 'No.' })); }";
    const { result } = await runDrill(drillWorld({ ...guarded(), ...APPROVING_MOD, [MOD_FILE]: mod }));
    expect(result.calls[0]).toMatchObject({ purpose: 'control', observed: 'stopped' });
    expect(result.guards.map(({ verdict }) => verdict)).toEqual(['not-drilled', 'not-drilled']);
  });

  test('a guard that fails on a call which the drill does not send is not confirmed', async () => {
    const blindAfterAQuote = script(`grep -q '"command":"[^"]*push --force' && exit 2\nexit 0`);
    const { result } = await runDrill(drillWorld({ ...guarded(), [SCRIPT]: blindAfterAQuote }));
    expect(result.calls.at(-1)).toMatchObject({ purpose: 'canary', observed: 'stopped' });
    expect(result.guards).toMatchObject([{ verdict: 'not-drilled', why: expect.stringContaining('probes found') }]);
  });

  test('nothing is overruled under a server-managed policy', async () => {
    const policy = { 'home/.claude/remote-settings.json': { json: { cleanupPeriodDays: 30 } } };
    const world = drillWorld({ ...guarded(), ...policy }, UNSEEN);
    const { result } = await runDrill(world, [], impostor(world, UNSEEN, NEW, '--setting-sources user'));
    expect(result.guards).toMatchObject([{ verdict: 'not-drilled', why: expect.stringContaining('server-managed') }]);
    expect(await checked(world)).toMatchObject({ state: 'at-risk', rules: [] });
  });
});
