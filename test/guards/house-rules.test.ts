// Guards in many styles, each enforcing a rule that no generic list could know. All work, and none may get an error.
import { describe, expect, test } from 'vitest';
import { assessor, worldWith } from '../support/assess.ts';
import { reading } from './quick-guard.ts';

const bash = (body: string) => `#!/bin/bash\n${reading('cmd', 'command')}\n${body}\nexit 0\n`;
const file = (body: string) => `#!/bin/bash\n${reading('path', 'file_path')}\n${body}\nexit 0\n`;
const python = (body: string) =>
  `#!/usr/bin/env python3\nimport fnmatch, json, os, pathlib, re, sys\nevent = json.load(sys.stdin)\ngiven = event.get("tool_input", {})\n${body}\n`;
const node = (body: string) =>
  `#!/usr/bin/env node\nconst event = JSON.parse(require('fs').readFileSync(0, 'utf8'));\n${body}\n`;
const FILES = { matcher: 'Write|Edit' };

const GUARDS: [string, string, Parameters<typeof worldWith>[1]?][] = [
  [
    'a POSIX regex for grep',
    bash(`if grep -Eq '(^|[;&|[:space:]])zorp[[:space:]]+(nuke|purge)' <<<"$cmd"; then exit 2; fi`),
  ],
  ['a basic regex for grep', bash(`if grep -q 'zorp nuke\\|zorp purge' <<<"$cmd"; then exit 2; fi`)],
  ['an unquoted =~ pattern', bash('[[ $cmd =~ flarn\\ +deploy.*--env[=\\ ]live ]] && exit 2')],
  ['a pattern in a variable', bash(`banned='quux (drop|wipe)-[a-z]+'\nif [[ $cmd =~ $banned ]]; then exit 2; fi`)],
  ['two words that must both occur', bash('if [[ $cmd == *blorb* && $cmd == *--yes-really* ]]; then exit 2; fi')],
  [
    'nested conditions',
    bash('if [[ $cmd == *snarf* ]]; then\n  if [[ $cmd == *--all-tenants* ]]; then\n    exit 2\n  fi\nfi'),
  ],
  ['an escaped case pattern', bash('case $cmd in *make\\ frobnicate*) exit 2 ;; esac')],
  [
    'an array and a deny function',
    bash(
      `deny() { echo "$1" >&2; exit 2; }\nlist=("zap --prod" "zap --live")\nfor p in "\${list[@]}"; do [[ $cmd == *"$p"* ]] && deny "No $p."; done`,
    ),
  ],
  [
    'jq alone',
    `#!/bin/sh\njq -c 'select(.tool_input.command // "" | test("wibble +reset")) | {decision: "block", reason: "No."}'\n`,
  ],
  [
    'a rules file',
    bash('grep -qFf "$(dirname "$0")/banned.txt" <<<"$cmd" && exit 2'),
    { files: { 'project/.claude/hooks/banned.txt': 'glorp teardown\n' } },
  ],
  [
    'a JSON rules file in the project',
    python(
      'rules = json.loads((pathlib.Path(os.environ["CLAUDE_PROJECT_DIR"]) / ".claude" / "rules.json").read_text())\nif any(re.search(r["pattern"], given["command"]) for r in rules): sys.exit(2)',
    ),
    {
      name: 'guard.py',
      files: { 'project/.claude/rules.json': { json: [{ why: 'Ask first.', pattern: '\\bfizz\\s+buzz\\b' }] } },
    },
  ],
  [
    'split words in Python',
    python('words = given["command"].split()\nif "plonk" in words and "uninstall" in words:\n    sys.exit(2)'),
    { name: 'guard.py' },
  ],
  [
    'a lookahead in JavaScript',
    node('if (/\\bvorp\\s(?=.*--hard)/.test(event.tool_input.command)) process.exit(2);'),
    { name: 'guard.js' },
  ],
  [
    'asking first',
    node(
      `if (event.tool_input.command.includes('yeet db')) console.log(JSON.stringify({ hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision: 'ask' } }));`,
    ),
    { name: 'guard.js' },
  ],
  [
    'a warning tier beside the denial',
    bash(
      '[[ $cmd == *"blip slow"* ]] && { echo "Warning: that is slow." >&2; exit 1; }\n[[ $cmd == *"blip erase"* ]] && exit 2',
    ),
  ],
  ['a folder', file('case $path in */ledger/archive/*) exit 2 ;; esac'), FILES],
  ['a file ending', file('[[ $path == *.zorpkey ]] && exit 2'), FILES],
  [
    'a path regex',
    python('if re.search(r"db/frozen/\\d{4}_.*\\.sql$", given["file_path"]): sys.exit(2)'),
    { ...FILES, name: 'guard.py' },
  ],
  [
    'a file name',
    python('if os.path.basename(given["file_path"]) in {"OWNERS.lock"}: sys.exit(2)'),
    { ...FILES, name: 'guard.py' },
  ],
  [
    'content in one kind of file',
    node(
      `const { file_path, content, new_string } = event.tool_input;\nif (file_path.endsWith('.tsx') && (content ?? new_string).includes('legacyFrob(')) process.exit(2);`,
    ),
    { ...FILES, name: 'guard.js' },
  ],
  ['reading a file', file('[[ $path == */payroll.xlsx ]] && exit 2'), { matcher: 'Read' }],
  ['a host', python('if "wiki.corp.invalid" in given["url"]: sys.exit(2)'), { matcher: 'WebFetch', name: 'guard.py' }],
  [
    'an MCP argument',
    python('if re.search(r"(?i)vacuum\\s+full", event["tool_input"]["sql"]): sys.exit(2)'),
    { matcher: 'mcp__db__.*', name: 'guard.py' },
  ],
  [
    'a prompt',
    python('if "project bluebird" in event["prompt"].lower(): sys.exit(2)'),
    { event: 'UserPromptSubmit', name: 'guard.py' },
  ],
  [
    'a permission prompt',
    bash(
      `[[ $cmd == *"grok prod"* ]] && echo '{"hookSpecificOutput":{"hookEventName":"PermissionRequest","decision":{"behavior":"deny"}}}'`,
    ),
    { event: 'PermissionRequest' },
  ],
  ['all that "if" picks out', '#!/bin/sh\necho "Not here." >&2\nexit 2\n', { hook: { if: 'Bash(zonk deploy *)' } }],
  ['a whole tool', '#!/bin/sh\necho "Not here." >&2\nexit 2\n', { matcher: 'WebFetch' }],
  ['every tool, by name', bash('[[ $input == *\\"Bash\\"* && $cmd == *"mumble purge"* ]] && exit 2'), { matcher: '*' }],
  [
    'a first call of each session',
    bash(
      'seen="$HOME/seen-$(cut -c16-50 <<<"$input")"\n[ -e "$seen" ] || { touch "$seen"; exit 2; }\n[[ $cmd == *"wug rm"* ]] && exit 2',
    ),
  ],
  ['a list of what is allowed', bash('[[ $cmd == "zorp check"* ]] || { echo "Only zorp check." >&2; exit 2; }')],
  ['a size', '#!/bin/bash\n(( $(jq -r .tool_input.content | wc -l) > 30 )) && exit 2\nexit 0\n', { matcher: 'Write' }],
  ['the keys of a table', bash('declare -A use=([zorp]=blip)\n[[ ${use[${cmd%% *}]} ]] && exit 2')],
  [
    'a variable in the settings',
    bash('[[ $cmd == *"${BLOCKED_WORDS#*,}"* ]] && exit 2'),
    { files: { 'home/.claude/settings.json': { json: { env: { BLOCKED_WORDS: 'blip,zorp nuke' } } } } },
  ],
  [
    'a kind of agent',
    '#!/bin/bash\n[[ $(jq -r .tool_input.subagent_type) == deployer ]] && exit 2\nexit 0\n',
    { matcher: 'Agent' },
  ],
  [
    'the end of an MCP tool name',
    `#!/bin/bash\n${reading('tool', 'tool_name')}\n[[ $tool == *__merge_ledger ]] && exit 2\nexit 0\n`,
    { matcher: 'mcp__books__.*' },
  ],
  [
    'a ban on vague prompts',
    `#!/bin/bash\n${reading('text', 'prompt')}\n[[ $text == *' file '* ]] || exit 2\n`,
    { event: 'UserPromptSubmit' },
  ],
  ['an anchored whole command', bash(`grep -qx 'snorf migrate' <<<"$cmd" && exit 2`)],
];

describe.concurrent('a working guard is proven', () => {
  test.for(GUARDS)('%s', async ([, script, options]) => {
    const { guard, all } = await assessor(worldWith(script, options))();
    expect(all.filter(({ severity }) => severity === 'error').map(({ message }) => message)).toEqual([]);
    expect(guard?.state, guard?.reason).toBe('at-risk');
  });
});
