// Building blocks for set-ups.

/** A bash guard that denies commands holding `phrase`, and refuses everything if jq is gone. */
export function guardScript(phrase = 'push --force') {
  const text = `#!/bin/bash
command -v jq >/dev/null || { echo "This guard needs jq." >&2; exit 2; }
cmd=$(jq -r '.tool_input.command // empty')
if [[ $cmd == *"${phrase}"* ]]; then
  echo "That is not allowed here." >&2
  exit 2
fi
exit 0
`;
  return { text, executable: true };
}

/** A handler that runs a script from the project's hooks folder. */
export function hookFor(script: string, options = {}) {
  return { type: 'command', command: `"$CLAUDE_PROJECT_DIR"/.claude/hooks/${script}`, ...options };
}

export function settingsWith(hooks: object[], matcher = 'Bash', event = 'PreToolUse') {
  return { json: { hooks: { [event]: [{ matcher, hooks }] } } };
}

/** A project with three working guards: force-push.sh, rm-rf.sh and publish.sh. */
export function threeGuards(options = {}) {
  return {
    'project/.claude/settings.json': settingsWith(
      ['force-push.sh', 'rm-rf.sh', 'publish.sh'].map((script) => hookFor(script, options)),
    ),
    'project/.claude/hooks/force-push.sh': guardScript('push --force'),
    'project/.claude/hooks/rm-rf.sh': guardScript('rm -rf'),
    'project/.claude/hooks/publish.sh': guardScript('npm publish'),
  };
}
