// Bash for tests in which jq plays no part. Starting it would take most of the time of each run.

/** Sets `input`, and `variable` to one text field of the call. */
export function reading(variable: string, field: string) {
  const value = `s/.*"${field}":"//; s/"[,}].*//; s/\\\\n/\\n/g`;
  return `input=$(cat)\n${variable}=$(sed '${value}' <<<"$input")`;
}

/** Denies commands that hold `phrase`. */
export function quickGuard(phrase = 'push --force') {
  const text = `#!/bin/bash
${reading('cmd', 'command')}
if [[ $cmd == *"${phrase}"* ]]; then
  echo "That is not allowed here." >&2
  exit 2
fi
exit 0
`;
  return { text, executable: true };
}
