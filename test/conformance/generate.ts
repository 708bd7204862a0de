// Seeded random set-ups. `defer` and `asyncRewake` are left out: print mode treats them unlike a session.
import fc from 'fast-check';
import type { Case } from './case.ts';

const { constantFrom: oneOf, record } = fc;
const mostly = <T>(usual: T, ...others: T[]) =>
  fc.oneof({ arbitrary: fc.constant(usual), weight: 3 }, { arbitrary: oneOf(...others), weight: 2 });
const decision = (permissionDecision: string, more = {}) =>
  JSON.stringify({ hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision, ...more } });

const SETTINGS_FILES = {
  user: 'home/.claude/settings.json',
  project: 'project/.claude/settings.json',
  local: 'project/.claude/settings.local.json',
  managed: 'managed/managed-settings.json',
  dropIn: 'managed/managed-settings.d/10-guards.json',
  plugin: 'home/.claude/skills/guard/hooks/hooks.json',
};
const source = oneOf(...Object.values(SETTINGS_FILES));

const hook = record({
  source,
  matcher: mostly<unknown>('Bash', undefined, '', '*', 'Edit|Bash', 'Write, Bash', '^Ba', 'Bash*', 'bash', 'Bash(*)'),
  if: mostly<unknown>(undefined, '', 'Bash', 'Bash(touch *)', 'Bash(touch:*)', 'Bash(git push *)', 'touch *'),
  form: oneOf('shell', 'shell', 'shell', 'exec', 'exec', 'missing', 'missing-exec', 'swallowed', 'same-script'),
  exitCode: oneOf(0, 0, 0, 1, 2, 2, 2, 3, 127),
  output: oneOf(
    '',
    '',
    'checked',
    '{}',
    '{"ok":false}',
    '{"decision":"block"}',
    '{"decision":"deny"}',
    '{"continue":false}',
    '{"async":true}\n',
    '{"a":1}\n{"b":2}',
    '{"a":}',
    decision('deny'),
    decision('deny'),
    decision('allow'),
    decision('ask'),
    decision('block'),
    decision('deny', { permissionDecisionReason: null }),
    `Checking\n${decision('deny')}`,
    decision('deny').slice(0, -1),
  ),
  onFailure: oneOf<unknown>(
    undefined,
    undefined,
    undefined,
    undefined,
    'block',
    'block',
    'block',
    'block',
    'continue',
    'deny',
  ),
  async: oneOf(...Array(9).fill(undefined), true),
});

const helper = { type: 'command', command: 'true' };
const neighbour = record({
  source,
  content: oneOf<object>(
    { hooks: { PreToolUse: [{ matcher: 'Edit', hooks: [{ ...helper, timeout: '5' }] }] } },
    { hooks: { PreToolUse: [helper] } },
    { hooks: { PermissionRequest: [{ hooks: [{ command: 'true' }] }] } },
    { hooks: { PostToolUse: [{ matcher: ['Edit'], hooks: [helper] }] } },
    { hooks: { Stop: [{ hooks: [{ ...helper, timeout: 0 }] }] } },
    { hooks: { PreTooluse: [{ hooks: [helper] }] } },
    { PreToolUse: [{ hooks: [helper] }] },
    { Stop: [{ hooks: [helper] }] },
    { cleanupPeriodDays: '30' },
    { statusLine: 'x' },
    { effortLevel: 'huge' },
    { permissions: { allow: ['Bash(ls'] } },
    { disableAllHooks: true },
    { allowManagedHooksOnly: true },
  ),
});

const setUp = record({
  first: hook,
  second: fc.option(hook, { freq: 2 }),
  neighbour: fc.option(neighbour, { freq: 2 }),
  besideFirst: fc.boolean(),
  command: mostly('touch $ROOT/ran', 'true && touch $ROOT/ran', 'env touch $ROOT/ran', 'echo $(date); touch $ROOT/ran'),
});

type Drawn<T> = T extends fc.Arbitrary<infer Value> ? Value : never;
type Settings = { hooks?: Record<string, unknown[]> };

export function generateCases(count: number, seed: number): Case[] {
  return fc.sample(setUp, { seed, numRuns: count, unbiased: true }).map((drawn, index) => ({
    name: `generated/${seed}-${index}`,
    about: `Generated set-up ${index} of seed ${seed}.`,
    files: filesOf(drawn),
    call: { name: 'Bash', input: { command: drawn.command } },
    observed: {},
  }));
}

function filesOf({ first, second, neighbour, besideFirst }: Drawn<typeof setUp>) {
  const files: Case['files'] = {};
  const settings = new Map<string, Settings>();
  const add = (file: string, { hooks = {}, ...keys }: Settings) => {
    const before = settings.get(file) ?? {};
    const events = Object.entries(hooks).map(([event, groups]) => [
      event,
      [...(before.hooks?.[event] ?? []), ...groups],
    ]);
    settings.set(file, { ...before, ...keys, hooks: { ...before.hooks, ...Object.fromEntries(events) } });
  };
  for (const [index, drawn] of (second ? [first, second] : [first]).entries()) {
    const text = `#!/bin/sh\nprintf '%s' '${drawn.output}'\nexit ${drawn.exitCode}\n`;
    files[`guards/${index}.sh`] = { text, executable: true };
    add(drawn.source, { hooks: { PreToolUse: [{ matcher: drawn.matcher, hooks: [handlerOf(drawn, index)] }] } });
  }
  if (neighbour) add(besideFirst ? first.source : neighbour.source, neighbour.content);
  if (settings.has(SETTINGS_FILES.plugin))
    files['home/.claude/skills/guard/.claude-plugin/plugin.json'] = { json: { name: 'guard' } };
  for (const [file, json] of settings) files[file] = { json };
  return files;
}

function handlerOf(drawn: Drawn<typeof hook>, index: number) {
  const script = `$ROOT/guards/${drawn.form.startsWith('missing') ? 'gone' : drawn.form === 'same-script' ? 0 : index}.sh`;
  return {
    type: 'command',
    command: drawn.form === 'swallowed' ? `${script} || true` : script,
    args: drawn.form.endsWith('exec') ? [] : undefined,
    if: drawn.if,
    onFailure: drawn.onFailure,
    async: drawn.async,
  };
}
