import { describe, expect, test } from 'vitest';
import { reading } from '../guards/quick-guard.ts';
import { assessor, worldWith } from '../support/assess.ts';

describe.concurrent('files whose paths a shell script computes', () => {
  const byTool = (naming: string, check = '') =>
    `#!/bin/bash\ntool=$(echo Bash)\nhere=\${0%/*}\n${naming}\n${check}\ngrep -sqFf "$rules" && exit 2\nexit 0\n`;

  test.for([
    ['beside the script', 'rules="$here/$tool.txt"', 'project/.claude/hooks/Bash.txt'],
    ['named like its log', 'date >"$here/$(date +%F).txt"; rules="$here/$tool.txt"', 'project/.claude/hooks/Bash.txt'],
    ['in a computed folder', 'rules="$here/$tool/words"', 'project/.claude/hooks/Bash/words'],
    ['named in two steps', 'name=$tool; rules="$here/$name"', 'project/.claude/hooks/Bash'],
    ['after a cd', 'cd "$here"; rules=$tool.txt', 'project/.claude/hooks/Bash.txt'],
    ['under a folder that a program prints', 'rules="$(echo "$here")/words.txt"', 'project/.claude/hooks/words.txt'],
    ['picked by a wildcard', 'for rules in "$here"/*.txt; do :; done', 'project/.claude/hooks/Bash.txt'],
    ['in the project', 'rules="$CLAUDE_PROJECT_DIR/config/$tool.txt"', 'project/config/Bash.txt'],
    ['at home', 'rules=~/.config/house/$tool', 'home/.config/house/Bash'],
  ])('a guard with rules %s is protected only if it checks for them', async ([, line, path]) => {
    const stateOf = async (script: string) => {
      const world = worldWith(script, { hook: { onFailure: 'block' }, files: { [path]: 'rm -rf /\n' } });
      const { guard } = await assessor(world)();
      return [guard.state, guard.failMode];
    };
    expect(await stateOf(byTool(line))).toEqual(['at-risk', 'open']);
    expect(await stateOf(byTool(line, '[ -r "$rules" ] || exit 2'))).toEqual(['protected', 'closed']);
  });

  test('rules that cannot be found leave the fail mode untested', async () => {
    const script = byTool('rules="$(echo ~/.config)/deny.txt"');
    const files = { 'home/.config/deny.txt': 'rm -rf /\n' };
    const { guard } = await assessor(worldWith(script, { hook: { onFailure: 'block' }, files }))();
    expect([guard.state, guard.failMode]).toEqual(['at-risk', 'unknown']);
  });

  test('the files that a guard protects are not taken for its rules', async () => {
    const script = `#!/bin/bash
${reading('file', 'file_path')}
[[ $file == */migrations/*.sql && -f "$CLAUDE_PROJECT_DIR/migrations/\${file##*/}" ]] && exit 2
exit 0
`;
    const files = { 'project/migrations/001.sql': '', 'project/migrations/002.sql': '' };
    const { guard } = await assessor(worldWith(script, { matcher: 'Edit', hook: { onFailure: 'block' }, files }))();
    expect(guard.state).toBe('protected');
  });
});
