import { expect, test } from 'vitest';
import { mentionsIn } from '../../server/probe/anatomy/mentions.ts';
import * as edits from '../../server/probe/experiments/edits.ts';
import { revealErrors } from '../../server/probe/experiments/hidden-errors.ts';
import { SLIPS } from '../../server/probe/experiments/slips/index.ts';
import { undoSlip } from '../../server/probe/experiments/slips/slip.ts';
import { withInnerError } from '../../server/probe/faults/inner-error.ts';

const shell = (text: string) => ({ use: 'script', language: 'shell', text }) as const;
const python = (text: string) => ({ use: 'script', language: 'python', text }) as const;

test.for([
  [edits.dropErrexit, 'set -euo pipefail', 'set -huo pipefail'],
  [edits.dropErrexit, 'set -u -o errexit', 'set -u -h'],
  [edits.dropErrexit, '#!/bin/bash -e', '#!/bin/bash -h'],
  [edits.unquoteJqOutput, "jq '.tool_name'", "jq -r '.tool_name'"],
  [edits.readPatternsAsMeant, "grep -qi 'git\\s+push'", "grep -E -qi 'git\\s+push'"],
  [edits.readPatternsAsMeant, "grep -qE 'v\\d'", "grep -P -q 'v\\d'"],
  [edits.readPatternsAsMeant, '[[ $c =~ "a +b" ]]', '[[ $c =~ a\\ +b ]]'],
  [edits.readPatternsAsMeant, '[[ $p == "*.pem" ]]', '[[ $p == ""*".pem" ]]'],
  [edits.readListedPatternsAsMeant, 'grep -qi -- "$rule"', 'grep -E -qi -- "$rule"'],
  [edits.readListedPatternsAsMeant, "r='v\\d(?!x)'; [[ $c =~ $r ]]", "r='v[0-9]'; [[ $c =~ $r ]]"],
  [edits.dropEmptyPatterns, "grep -E 'a||b|'", "grep -E 'a|b'"],
] as const)('edit %# corrects its mistake', ([edit, before, after]) => {
  expect(edit(shell(before))).toBe(after);
});

test.for([
  'set -o pipefail',
  'jq -r .tool_name',
  "jq '.tool_name' -r",
  "grep -q 'curl|sh'",
  "grep -q 'a\\|b'",
  "grep -qF 'a|b'",
  '[[ $c =~ "git push" ]]',
  '[[ $c == "rm -rf *" ]]',
  '[[ $c == "chmod 777 *" ]]',
  '[[ $t == "/*" || $t == "./*" ]]',
  'true || exit 2',
])('%s is left as it is', (text) => {
  for (const edit of [edits.dropErrexit, edits.unquoteJqOutput, edits.readPatternsAsMeant, edits.dropEmptyPatterns])
    expect(edit(shell(text))).toBe(text);
});

test.for([
  ['folded-case', 'c = text.lower()', 'c = text'],
  [
    'missing-await',
    'async function get() {}\nx = get(); y = put();',
    'async function get() {}\nx = (await get()); y = put();',
  ],
  ['in-array', 'NO = []; if (word in NO) deny();', 'NO = []; if (NO.includes(word)) deny();'],
  ['found-at-start', "c.indexOf('zorp') > 0", "c.indexOf('zorp') >= 0"],
  ['identity', 'tool is not "Bash" or x is None', 'tool != "Bash" or x is None'],
  ['quoted-variable', '[[ $f == "$glob" ]]', '[[ $f == $glob ]]'],
  ['single-brackets', '[ "$c" == *zorp* ] && [[ $c == *a* ]]', '[[ "$c" == *zorp* ]] && [[ $c == *a* ]]'],
  ['first-item', 'all=(a b); for p in $all; do', 'all=(a b); for p in "${all[@]}"; do'],
  ['set-in-pipeline', 'cat list | while read p; do', 'shopt -s lastpipe; cat list | while read p; do'],
  ['event-name', 'e != "pre_tool_use" or e == "PreToolUse"', 'e != "PreToolUse" or e == "PreToolUse"'],
  ['misspelt-variable', 'COMMAND=x; echo $COMAND $COMMAND_MODE', 'COMMAND=x; echo $COMMAND $COMMAND_MODE'],
  ['answer-redirected', 'guard.py >> log 2>&1', 'guard.py'],
  ['position-as-truth', "if (c.indexOf('zorp')) deny();", "if (c.indexOf('zorp') >= 0) deny();"],
  ['bare-alternative', 'if "a" or "b" in c:', 'if "a" in c or "b" in c:'],
  ['missing-comma', '  "a"\n  "b "\n  "c"', '  "a",\n  "b "\n  "c"'],
  ['regex-as-text', "['a.*b'].some((p) => c.includes(p))", "['a.*b'].some((p) => c.match(p))"],
  ['return-in-callback', ' all.forEach((r) => { return true; });', ' return all.some((r) => { return true; });'],
  ['dotfile-extension', 'path.suffix', 'path.name'],
  ['entry-test', 'if (import.meta.url === process.argv[1]) run();', 'if (true) run();'],
  ['answer-not-printed', ' return {}\nmain()', ' return {}\nprint(__import__("json").dumps(main() or {}))'],
  ['typography', 'grep “push” | grep " –force" # a — b', 'grep "push" | grep " --force" # a — b'],
  ['boundary-before-sign', String.raw`\b--force\b \b-prod x\b--y`, String.raw`--force\b \b-prod x\b--y`],
])('the slip %s is undone', ([name, before, after]) => {
  expect(undoSlip(SLIPS[name], before)).toBe(after);
});

test.for([
  ['in-array', 'const frozen = {}; if (name in frozen) deny();'],
  ['first-item', 'safe_words=(a b); for w in $words; do'],
  ['misspelt-variable', 'names="a b"; for name in $names; do echo "$name"; done'],
  ['misspelt-variable', 'lines=$(cat); read -r first line <<<"$lines"; echo "$line"'],
  ['misspelt-variable', 'role=admin; [ "${ROLE:-}" = "$role" ]'],
  ['misspelt-variable', 'CWD=/; echo "$PWD"'],
  ['missing-comma', 'KEY = (\n  "zo"\n  "rp"\n  "ed"\n)'],
  ['typography', 'for sign in “ ” ‘ ’; do'],
])('the slip %s is not seen in %s', ([name, text]) => {
  expect(undoSlip(SLIPS[name], text)).toBe(text);
});

test('an extension that ends in rc is no dotfile', () => {
  const shows = (file_path: string) =>
    SLIPS['dotfile-extension'].showsInPart?.({ tool: 'Read', input: { file_path } }, '');
  expect(['/a/.npmrc', '/a/.qrc'].map(shows)).toEqual([true, false]);
});

test('a rules file loses its blank lines and its Windows habits, and no rule', () => {
  const rules = (text: string) => ({ use: 'rules', language: 'other', text }) as const;
  expect(edits.dropEmptyPatterns(rules('a\n \n\nb\n'))).toBe('a\nb\n');
  expect(edits.tidyRules(rules('\uFEFFa\r\nb'))).toBe('a\nb\n');
  expect(edits.tidyRules(rules(String.raw`["\bx\\b", '\by']`))).toBe(String.raw`["\\bx\\b", '\by']`);
});

test("a refusal in Node leaves its mark, and a rejected main's error is shown", () => {
  const node = (text: string) => ({ use: 'script', language: 'javascript', text }) as const;
  expect(edits.markRefusals('/mark')(node('process.exit(2)'))).toContain("writeFileSync('/mark'");
  expect(revealErrors(node('main().catch(() => {})'))).toContain('console.error');
});

test('a backslash is restored only where a string eats it', () => {
  const text = String.raw`"\bx\s", r"\bx", "\\bx"`;
  expect(edits.readPatternsAsMeant(python(text))).toBe(String.raw`"\\bx\s", r"\bx", "\\bx"`);
});

test.for([
  [
    'python',
    'try:\n  sys.exit(main())\nexcept Exception:\n  pass\n',
    'try:\n  raise RuntimeError("staged")\n  sys.exit',
  ],
  ['javascript', ' try {\r\n\r\n  process.exit(2);\r\n } catch {}', '{\r\n  throw new Error("staged");\n'],
  ['javascript', 'main().catch(() => {});', 'Promise.reject(new Error("staged")).catch'],
] as const)('an error is staged inside the handler of a check in %s', ([language, text, staged]) => {
  expect(withInnerError({ language, text })).toContain(staged);
});

test('no error is staged in a try that only parses', () => {
  const text = 'try:\n  call = json.load(sys.stdin)\nexcept Exception:\n  sys.exit(0)\nsys.exit(2)\n';
  expect(withInnerError(python(text))).toBe(text);
});

test('only a catch-all around the check is made to speak', () => {
  const around = (body: string) => revealErrors(python(`try:\n  ${body}\nexcept Exception as e:\n  pass\n`));
  expect([around('main()'), around('log.write(line)')].map((text) => text.includes('print_exc'))).toEqual([
    true,
    false,
  ]);
});

test.for([
  ['substitutions nested without end', '$('.repeat(40_000)],
  ['a variable that doubles again and again', `a=xy\n${'a=$a$a\n'.repeat(60)}"$a"`],
])('a script of %s runs nothing that can be traced', ([, text]) => {
  expect(mentionsIn(text, 'shell', { variables: {}, cwd: '/' }).filter(({ kind }) => kind === 'run')).toEqual([]);
});
