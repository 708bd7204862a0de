import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { diagnosesOf } from '../../server/rules/apply.ts';
import { CAUSE_RULES, OTHER_RULES, PROJECT_RULES } from '../../server/rules/index.ts';
import { folderMoved } from '../../server/rules/start/folder-moved.ts';
import { quickGuard } from '../guards/quick-guard.ts';
import { assessor, worldWith } from '../support/assess.ts';
import { hookFor, settingsWith } from '../support/guards.ts';

const GOOD = quickGuard().text;
const SETTINGS = 'project/.claude/settings.json';
const sound = { onFailure: 'block', timeout: 30 };
const entry = hookFor('guard.sh', sound);
const settings = (json: unknown) => ({ files: { [SETTINGS]: { json } } });
const hook = (options: object) => ({ hook: { ...sound, ...options } });

type Row = [rule: string, severity: string, says: RegExp, options: Parameters<typeof worldWith>[1], script?: string];

/** Found by reading alone. Causes that the field cases show are tested there. */
const READ: Row[] = [
  [
    'settings-dropped',
    'error',
    /comma/,
    { files: { [SETTINGS]: JSON.stringify(settingsWith([entry]).json).replace(/}$/, ',}') } },
  ],
  ['settings-dropped', 'error', /large/, { files: { [SETTINGS]: `{}${' '.repeat(3_000_000)}` } }],
  ['unknown-event', 'error', /PreTooluse/, { ...hook({}), event: 'PreTooluse' }],
  [
    'hooks-switched-off',
    'error',
    /disableAllHooks/,
    settings({ disableAllHooks: true, ...settingsWith([entry]).json }),
  ],
  [
    'never-read',
    'error',
    /hooks\.json/,
    { files: { [SETTINGS]: '{}', 'project/.claude/hooks.json': settingsWith([entry]) } },
  ],
  ['matcher-never-matches', 'error', /"Bash"/, { ...hook({}), matcher: 'bash' }],
  ['matcher-never-matches', 'error', /"Write\|Bash"/, { ...hook({}), matcher: 'Write Bash' }],
  ['matcher-never-matches', 'error', /regular expression/, { ...hook({}), matcher: 'Bash|*' }],
  ['matcher-never-matches', 'error', /mcp__db__\.\*/, { ...hook({}), matcher: 'mcp__db' }],
  ['condition-never-matches', 'error', /one rule/, hook({ if: 'Bash(git push *)|Bash(rm *)' })],
  ['condition-never-matches', 'error', /exact name/, hook({ if: 'git push *' })],
  ['async-guard', 'error', /background/, hook({ async: true })],
  ['not-started', 'error', /CLAUDE_PLUGIN_ROOT/, hook({ command: '${CLAUDE_PLUGIN_ROOT}/guard.sh' })],
  [
    'path-not-expanded',
    'error',
    /\$CLAUDE_PROJECT_DIR` is not expanded/,
    hook({ command: '$CLAUDE_PROJECT_DIR/.claude/hooks/guard.sh', args: [] }),
  ],
  ['path-not-expanded', 'error', /as it is quoted/, hook({ command: "'$CLAUDE_PROJECT_DIR/.claude/hooks/guard.sh'" })],
  [
    'path-not-expanded',
    'error',
    /one file name/,
    hook({ command: 'bash ${CLAUDE_PROJECT_DIR}/.claude/hooks/guard.sh', args: [] }),
  ],
  [
    'shebang-missing',
    'error',
    /#!/,
    hook({ command: '${CLAUDE_PROJECT_DIR}/.claude/hooks/guard.sh', args: [] }),
    `\n${GOOD}`,
  ],
  [
    'script-missing',
    'error',
    /leads back to itself/,
    { ...hook(hookFor('loop.sh')), files: { 'project/.claude/hooks/loop.sh': { link: 'loop.sh' } } },
  ],
  ['relative-path', 'warning', /CLAUDE_PROJECT_DIR/, hook({ command: '.claude/hooks/guard.sh' })],
  ['path-unquoted', 'info', /not quoted/, hook({ command: '$CLAUDE_PROJECT_DIR/.claude/hooks/guard.sh' })],
  ['on-failure-absent', 'warning', /by default/, hook({ onFailure: undefined })],
  ['on-failure-absent', 'warning', /later copy/, settings(settingsWith([entry, hookFor('guard.sh')]).json)],
  ['on-failure-ignored', 'warning', /misspelling/, hook({ onFailure: undefined, on_failure: 'block' })],
  [
    'on-failure-ignored',
    'warning',
    /misplaced/,
    settings({ hooks: { PreToolUse: [{ onFailure: 'block', hooks: [hookFor('guard.sh')] }] } }),
  ],
  ['on-failure-no-effect', 'warning', /Stop/, { ...hook({}), event: 'Stop' }],
  [
    'on-failure-no-effect',
    'warning',
    /prompt/,
    settings(settingsWith([{ type: 'prompt', prompt: 'Is it safe?', onFailure: 'block' }]).json),
  ],
  ['on-failure-too-new', 'warning', /2\.1\.295.*Homebrew/, { ...hook({}), version: '2.1.287' }],
  ['version-has-holes', 'warning', /2\.1\.292/, { ...hook({}), version: '2.1.290' }],
  ['version-unknown', 'info', /not counted on/, { ...hook({}), version: null }],
  ['version-unmeasured', 'info', /drill/, { ...hook({}), version: '3.0.0' }],
  ['timeout-default', 'info', /600/, hook({ timeout: undefined })],
  ['timeout-in-milliseconds', 'warning', /to 5\./, hook({ timeout: 5000 })],
  [
    'expectations-invalid',
    'error',
    /Entry 2/,
    { ...hook({}), files: { 'home/.claude/guardwatch.json': { json: { mustAllow: ['ls', 7] } } } },
  ],
];

const PROBED: Row[] = [
  ['relative-path', 'error', /subfolder/, { hook: { command: '.claude/hooks/guard.sh' } }],
  ['input-not-from-stdin', 'error', /argument/, {}, '#!/bin/sh\ncase $1 in *"zorp nuke"*) exit 2 ;; esac\n'],
  [
    'deny-not-read',
    'error',
    /stderr/,
    {},
    GOOD.replace(/ {2}echo "That.*\n {2}exit 2/, `  echo '{"decision":"block"}' >&2`),
  ],
  ['deny-not-read', 'error', /exit 2 means nothing/, { event: 'PermissionRequest' }],
  ['wrong-exit-code', 'error', /exit 0/, {}, GOOD.replace('  exit 2\n', '')],
  [
    'crashes',
    'error',
    /KeyError/,
    { name: 'guard.py' },
    '#!/usr/bin/env python3\nimport json, sys\njson.load(sys.stdin)["tool_call"]\nsys.exit(2)\n',
  ],
  [
    'file-missing',
    'error',
    /deny-rules\.txt/,
    {},
    '#!/bin/bash\nr="$(dirname "$0")/deny-rules.txt"\n[ -f "$r" ] || exit 0\ngrep -qFf "$r" && exit 2\nexit 0\n',
  ],
  [
    'blind-spot',
    'error',
    /double quote/,
    {},
    `#!/bin/bash\ngrep -o '"command":"[^"]*"' | grep -q 'zorp nuke' && exit 2\nexit 0\n`,
  ],
  ['allow-path-fails', 'warning', /exit 0/, {}, '#!/bin/bash\ngrep -q "zorp nuke" && exit 2\n'],
  [
    'server-down',
    'error',
    /ECONNREFUSED/,
    settings(settingsWith([{ type: 'http', url: 'http://127.0.0.1:9/guard' }]).json),
  ],
  ['rephrasing', 'info', /cd repo/, {}, GOOD.replace('*"push', '"git push')],
  ['look-alike', 'info', /gh api/, {}, GOOD.replace('== *"push --force"*', '=~ git.*push.*-f')],
  [
    'sibling-tool',
    'warning',
    /leaves out Edit/,
    { matcher: 'Write' },
    GOOD.replace('command', 'file_path').replace('push --force', '.env'),
  ],
];

describe.for([
  { way: 'by reading', rows: READ, probe: false },
  { way: 'by probing', rows: PROBED, probe: true },
])('$way', ({ rows, probe }) => {
  test.concurrent.for(rows)('%s is an %s that says %s', async ([rule, severity, says, options, script = GOOD]) => {
    const { all } = await assessor(worldWith(script, options))(probe);
    expect(all.map((finding) => `${finding.severity} ${finding.rule}`)).toContain(`${severity} ${rule}`);
    expect(all.find((finding) => finding.rule === rule)?.message).toMatch(says);
  });
});

test.for(['Bash', 'Edit|MultiEdit|Write', 'Bash*', '^(?!Read).*', 'mcp__.*__write', 'Bash|mcp__fs__read'])(
  'a sound guard on %s has no finding',
  async (matcher) => {
    expect((await assessor(worldWith(GOOD, { hook: sound, matcher }))(false)).all).toEqual([]);
  },
);

test("an execute bit that git's index lacks is a warning until it is added", async () => {
  const world = worldWith(GOOD, { hook: sound });
  const git = (...args: string[]) => execFileSync('git', args, { cwd: world.project, stdio: 'ignore' });
  git('init');
  git('add', '--chmod=-x', '.');
  expect((await assessor(world)(false)).warnings).toEqual(['git-mode']);
  git('update-index', '--chmod=+x', '.claude/hooks/guard.sh');
  expect((await assessor(world)(false)).warnings).toEqual([]);
});

test('a guard that takes over half of its timeout gets a warning', () => {
  const rule = OTHER_RULES.find(({ id }) => id === 'close-to-timeout');
  const taking = (durationMs: number) =>
    rule?.check({ hook: { timeoutSeconds: 2 }, evidence: { trials: [{ answer: { durationMs } }] } } as never);
  expect([taking(900), taking(1100)]).toEqual([null, expect.objectContaining({ severity: 'warning' })]);
});

test('the rule reference lists exactly the rules that exist', () => {
  const documented = readFileSync('docs/rules.md', 'utf8').match(/(?<=^\| `)[a-z-]+(?=` \|)/gm);
  const ids = [...CAUSE_RULES, ...OTHER_RULES, ...PROJECT_RULES, folderMoved].map(({ id }) => id);
  expect(documented?.sort()).toEqual([...new Set(ids)].sort());
});

test('a rule that throws leaves its guard unproven', () => {
  const rule = { id: 'fragile', title: '', check: () => JSON.parse('{') };
  expect(diagnosesOf(rule, {})).toMatchObject([{ severity: 'warning', effect: 'unproven' }]);
});
