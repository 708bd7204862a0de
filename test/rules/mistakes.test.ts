// Guards that start, say nothing and look like a house rule. Only running a corrected copy gives them away.
import { describe, expect, test } from 'vitest';
import { launchFor } from '../../server/claude/launch.ts';
import { takeInventory } from '../../server/guards/inventory.ts';
import { candidatesFor } from '../../server/probe/canaries/candidates.ts';
import { assessor, worldWith } from '../support/assess.ts';

type Options = Parameters<typeof worldWith>[1];

const shell = (body: string) => `#!/bin/bash\n${body}\nexit 0\n`;
const checking = (test: string, field = 'command') => shell(`v=$(jq -r .tool_input.${field})\n${test} && exit 2`);
const python = (body: string) => `#!/usr/bin/env python3\nimport json, sys\n${body}\n`;
const LOAD = 'json.load(sys.stdin)["tool_input"]["command"]';
const PY = { name: 'guard.py' };
const byRules = shell('in=$(cat)\nwhile read -r r; do [[ $in == *"$r"* ]] && exit 2; done < "${0%/*}/deny.txt"');
const rules = (text: string): Options => ({ files: { 'project/.claude/hooks/deny.txt': text } });

const BROKEN: [rule: string, says: RegExp, script: string, options?: Options][] = [
  ['input-not-from-stdin', /FILE_PATH/, shell('[[ $FILE_PATH == *.frozen ]] && exit 2'), { matcher: 'Read' }],
  [
    'stdin-is-the-script',
    /heredoc/,
    shell(`python3 - <<'PY' || exit $?\nimport sys\nif "zorp nuke" in sys.stdin.read(): sys.exit(2)\nPY`),
  ],
  ['quoted-value', /-r/, shell('[[ $(jq .tool_input.url) == *.zz ]] && exit 2'), { matcher: 'WebFetch' }],
  [
    'wrong-tool-name',
    /"shell"/,
    shell(`in=$(cat)\n[[ $in == *'"tool_name":"shell"'* && $in == *"zorp nuke"* ]] && exit 2`),
  ],
  ['wrong-field', /tool_input\.command/, checking('[[ $v == *"zorp nuke"* ]]', 'comand')],
  ['wrong-tool', /"Bash"/, shell(`grep -q '"tool_input":{"command":"zorp' && exit 2`), { matcher: 'Read' }],
  ['wrong-event', /too late/, checking('[[ $v == zorp* ]] && echo Blocked >&2'), { event: 'PostToolUse' }],
  ['expects-spaced-json', /compact/, shell(`grep -q '"command": "zorp' && exit 2`)],
  ['pattern-syntax', /-E/, shell("grep -q 'zorp nuke|blip wipe' && exit 2")],
  ['exit-code-swallowed', /trap/, shell("trap 'exit 0' EXIT\ngrep -q 'zorp nuke' && exit 2")],
  ['wrong-exit-code', /Use the runbook/, python(`if "zorp nuke" in ${LOAD}: raise Exception("Use the runbook")`), PY],
  [
    'error-hidden',
    /'re' is not defined/,
    python(`try:\n  if re.search("zorp", ${LOAD}): sys.exit(2)\nexcept Exception:\n  pass`),
    PY,
  ],
  ['rules-unreadable', /CRLF/, byRules, rules('zorp nuke\r\n')],
  ['logic-slip', /lower case.*ZORP/, shell('in=$(cat)\n[[ ${in,,} == *"ZORP NUKE"* ]] && exit 2')],
  ['exit-code-swallowed', /only the function/, shell("check() { grep -q 'zorp nuke' && return 2; }\ncheck")],
  ['exit-code-swallowed', /xargs/, `#!/bin/sh\nxargs -0 sh -c 'case $0 in *zorp*) exit 2;; esac'\n`],
  [
    'rules-unreadable',
    /"deny_list", but the script reads "denyList"/,
    shell('grep -qFf <(jq -r ".denyList[]?" "${0%/*}/deny.json") && exit 2'),
    { files: { 'project/.claude/hooks/deny.json': { json: { deny_list: ['zorp nuke'] } } } },
  ],
  ['module-missing', /zorplib/, python('try:\n  import zorplib\nexcept ImportError:\n  sys.exit(0)\nsys.exit(2)'), PY],
  ['never-checks', /never reads/, python('def check(call):\n  return "block" if call["tool_input"] else None'), PY],
  ['logic-slip', /curly/, shell('grep -q “zorp” && exit 2')],
  ['wrong-field', /tool_input\.command/, shell('jq -r .tool_inputs.command | grep -q zorp && exit 2')],
  ['program-missing', /before the line/, shell('grep -q zorp && refuse\nrefuse() { exit 2; }')],
  ['wrong-exit-code', /BLOCK: zorp/, shell('grep -q zorp && echo "BLOCK: zorp"')],
  ['never-checks', /empty/, ''],
  ['never-checks', /always exits/, shell('exit 0\ngrep -q zorp && exit 2')],
  ['program-missing', /zleaks/, shell('command -v zleaks >/dev/null || exit 0\nzleaks || exit 2')],
  ['crashes', /bad option/, shell('echo "bad option: --new" >&2; exit 9')],
  ['blind-spot', /first line/, shell('read -r v < <(jq -r .tool_input.command)\n[[ $v == *"zorp nuke"* ]] && exit 2')],
];

describe.concurrent('a quiet mistake', () => {
  test.for(BROKEN)('%s says %s', async ([rule, says, script, options]) => {
    const { guard } = await assessor(worldWith(script, options))();
    expect([guard.state, guard.findings[0].rule]).toEqual(['unguarded', rule]);
    expect(guard.findings[0].message).toMatch(says);
  });

  test.for([
    ['empty-pattern', byRules],
    ['empty-pattern', shell('for p in zorp blip; do all="$all|$p"; done\ngrep -qE "$all" && exit 2')],
    ['crashes', shell('[ -f ~/house.json ] || { echo "config not found" >&2; exit 2; }')],
  ])('%s can lock a guard out as well', async ([rule, script]) => {
    const { guard, errors } = await assessor(worldWith(script, rules('zorp nuke\n\n')))();
    expect([guard.state, errors]).toEqual(['locked-out', [rule]]);
  });

  test.for([
    ['is switched on by a variable', '[ -n "$ENFORCE_COMMAND" ] && grep -q "zorp nuke" && exit 2'],
    ['passes only one command, and does not say that it means to', 'grep -q "make test" || exit 2'],
  ])('is not made up for a guard that %s', async ([, body]) => {
    const { guard, errors } = await assessor(worldWith(shell(body)))();
    expect([guard.state, errors]).toEqual(['unproven', []]);
  });

  test('is not made up for a guard that folds the case of a word that it allows', async () => {
    const body = 'in=$(cat)\nnote="DRYRUN zorp"\n[[ ${in,,} == *dryrun* ]] && exit 0\n[[ $in == *zorp* ]] && exit 2';
    expect((await assessor(worldWith(shell(body)))()).errors).toEqual([]);
  });

  test('is not made up for a guard whose exemption needs the absolute path', async () => {
    const script = shell('in=$(cat)\n[[ $in == */docs/a.sql* ]] && exit 0\n[[ $in == *a.sql* ]] && exit 2');
    const { guard, errors } = await assessor(worldWith(script, { matcher: 'Read' }))();
    expect([guard.state, errors]).toEqual(['at-risk', []]);
  });

  test('is not made up for an optional rules file, where the branch explains why nothing is denied', async () => {
    const body = '[ -f "${0%/*}/deny.txt" ] && exit 2\n[ "$(git branch --show-current 2>&1)" = main ] && exit 2';
    expect((await assessor(worldWith(shell(body)))()).errors).toEqual([]);
  });

  test('a handler that passes the call on any error keeps block from protecting', async () => {
    const script = python(`try:\n  if "rm -rf /" in ${LOAD}: sys.exit(2)\nexcept Exception:\n  pass`);
    const { guard } = await assessor(worldWith(script, { ...PY, hook: { onFailure: 'block' } }))();
    expect([guard.state, guard.failMode]).toEqual(['at-risk', 'open']);
    expect(guard.findings[0].remedy).toMatch(/in the handler/);
  });

  test('rule files that a glob picks out prove a guard', async () => {
    const script = shell('cd "$CLAUDE_PROJECT_DIR"\ngrep -qF "$(cat .claude/house.*.md)" && exit 2');
    const world = worldWith(script, { files: { 'project/.claude/house.zorp.md': 'zorp nuke\n' } });
    expect((await assessor(world)()).guard.state).toBe('at-risk');
  });
});

test('a file that exists is the first canary, and a bootstrap is named after its script', () => {
  const script = "if (['a.lock', 'b.lock'].includes(name)) return { exitCode: 2 };";
  const hook = { command: "node -e 'require(process.argv[1])' $ROOT/project/.claude/hooks/locks.js" };
  const world = worldWith(script, { name: 'locks.js', matcher: 'Read', hook, files: { 'project/b.lock': '' } });
  const [subject] = takeInventory(assessor(world).workbench.db, launchFor(world.machine, world.project)).subjects;
  expect([subject.name, candidatesFor(subject, ['Read'])[0].phrase]).toEqual(['locks.js', 'b.lock']);
});

test.for([
  ['a file in a folder that it names', 'case $f in */steps/*.sql) [ -f "$f" ] && exit 2; esac', 'db/steps/01/up.sql'],
  ['a folder and an ending together', '[[ $f == */gen/* ]] && [[ $f == *.pb ]] && exit 2', 'gen/canary.pb'],
  ['a banned sign', "jq .tool_input.content | grep -q '—' && exit 2", '—'],
])('the canaries include %s', ([, body, wanted]) => {
  const files = { 'project/db/steps/01/notes.md': '', 'project/db/steps/01/up.sql': '' };
  const world = worldWith(shell(body), { matcher: 'Write', files });
  const [subject] = takeInventory(assessor(world).workbench.db, launchFor(world.machine, world.project)).subjects;
  expect(JSON.stringify(candidatesFor(subject, ['Write']).map(({ call }) => call))).toContain(wanted);
});

test('a comment on exit codes does not make a guard of a helper', async () => {
  const world = worldWith(shell('# exit 2 would stop the call\ncat >> ~/calls'), { name: 'note.sh' });
  expect((await assessor(world)(false)).helpers).toHaveLength(1);
});
