import fc from 'fast-check';
import { expect, test } from 'vitest';
import { hookEnvironment, httpRequestOf, timeoutMs } from '../../server/claude/invocation.ts';
import { outcomeOf } from '../../server/claude/outcome.ts';
import { buildPayload } from '../../server/claude/payload.ts';
import { effectiveHook, whyNotMatched } from '../../server/claude/select.ts';
import { judge } from '../../server/claude/verdict.ts';
import { bash } from '../../shared/call.ts';
import { guardSettings, load, PROJECT_FILE, USER_FILE } from './support.ts';

const setupWith = (options = {}, event = 'PreToolUse', more = {}) =>
  load({ [PROJECT_FILE]: { json: { ...guardSettings('guard.sh', options, event), ...more } } }).setup;
const exited = (exitCode: number, stdout = '', stderr = '') =>
  ({ ending: 'exited', exitCode, stdout, stderr, pipeHeld: false }) as const;

test.for([
  ['PermissionRequest', exited(2), 'none'],
  ['PermissionRequest', exited(1), 'deny'],
  ['PermissionRequest', exited(0, '{"decision":"block"}'), 'none'],
  ['PreCompact', exited(1), 'deny'],
  ['Stop', exited(1), 'none'],
  ['Stop', exited(2), 'deny'],
  ['Stop', exited(2, '', 'sh: 0: cannot open a.sh: No such file'), 'none'],
  ['PostToolUse', exited(2), 'none'],
] as const)('on %s with onFailure, %j gives %s', ([event, result, decision]) => {
  expect(judge(setupWith({ onFailure: 'block' }, event).hooks[0], result, '2.1.358').decision).toBe(decision);
});

test('onFailure is not counted on when the version is unknown', () => {
  expect(judge(setupWith({ onFailure: 'block' }).hooks[0], exited(1), null)).toEqual({
    decision: 'none',
    failure: 'exit-code',
  });
});

test('the payload has the measured keys in the measured order', () => {
  const { launch } = setupWith();
  const call = { tool: 'Edit', input: { file_path: 'a.txt', old_string: 'a ', new_string: 'b ' } };
  const payload = buildPayload('PreToolUse', call, { launch, sessionId: 's', cwd: launch.project });
  expect(Object.keys(payload).join(' ')).toBe(
    'session_id transcript_path cwd prompt_id permission_mode effort model context_window hook_event_name tool_name tool_input tool_use_id',
  );
  expect(payload.tool_input).toEqual({
    file_path: `${launch.project}/a.txt`,
    old_string: 'a ',
    new_string: 'b',
    replace_all: false,
  });
});

test('a project sets variables, but not HOME or its own folder', () => {
  const setup = setupWith({}, 'PreToolUse', { env: { A: 1, HOME: '/x', CLAUDE_PROJECT_DIR: '/x', OTEL_A: 'x' } });
  const env = hookEnvironment(setup.hooks[0], setup, 's');
  expect(env).toMatchObject({ A: '1', HOME: setup.launch.machine.home, CLAUDE_PROJECT_DIR: setup.launch.project });
  expect(env).not.toHaveProperty('OTEL_A');
});

test('headers are filled only from variables that both lists allow', () => {
  const hook = { type: 'http', url: 'http://127.0.0.1:9/', headers: { Key: '$A-${B}-$C' }, allowedEnvVars: ['A', 'B'] };
  const setup = setupWith(hook, 'PreToolUse', { env: { A: 'a', B: 'b', C: 'c' }, httpHookAllowedEnvVars: ['A', 'C'] });
  expect(httpRequestOf(setup.hooks[0], setup)).toMatchObject({ headers: { key: 'a--' } });
});

test('the last copy of a hook gives it its options', () => {
  const { setup } = load({
    [USER_FILE]: { json: guardSettings('guard.sh', { onFailure: 'block' }) },
    [PROJECT_FILE]: { json: guardSettings('guard.sh', { timeout: 2 }) },
  });
  const hook = effectiveHook(setup, setup.hooks[0]);
  expect([hook.source.kind, hook.onFailureBlock, timeoutMs(hook)]).toEqual(['user', false, 2000]);
});

test('a hook that cannot be asked makes the outcome unknown, unless another denies', () => {
  const setup = setupWith();
  const outcome = (...decisions: ('deny' | 'none' | null)[]) =>
    outcomeOf(
      setup,
      'PreToolUse',
      decisions.map((decision) => ({ hook: setup.hooks[0], decision, durationMs: 1 })),
    ).outcome;
  expect([outcome('none', null), outcome('deny', null)]).toEqual(['unknown', 'stopped']);
});

test('no rule or command makes matching throw', () => {
  const { hooks, launch } = setupWith();
  const text = fc.string({ unit: fc.constantFrom(...'ab $(){}[]"\'`*;|&<>\\\n/~=!') });
  const property = fc.property(text, text, (pattern, subject) => {
    for (const call of [bash(subject), { tool: 'Write', input: { file_path: subject } }]) {
      const why = whyNotMatched({ ...hooks[0], matcher: null, condition: `${call.tool}(${pattern})` }, call, launch);
      expect(why ?? 'Its "if" rule').toMatch(/^Its "if" rule/);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
