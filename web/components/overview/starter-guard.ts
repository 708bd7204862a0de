export const STARTER_FILE = '.claude/hooks/no-force-push.sh';

export const STARTER_SCRIPT = `#!/bin/sh
# Claude Code sends the call as JSON. Exit 2 refuses it.
grep -Eq 'git [^;&|]*push[^;&|]* (-f|--force)'
case $? in
  1) exit 0 ;;
  0) echo "Force pushes are not allowed here." >&2 ;;
  *) echo "This guard could not read the call." >&2 ;;
esac
exit 2
`;

const hook = { type: 'command', command: `sh "$CLAUDE_PROJECT_DIR/${STARTER_FILE}"`, onFailure: 'block', timeout: 10 };

export const STARTER_SETTINGS = JSON.stringify(
  { hooks: { PreToolUse: [{ matcher: 'Bash', hooks: [hook] }] } },
  null,
  2,
);
