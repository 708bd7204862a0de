import { hookFor, settingsWith } from '../support/guards.ts';
import type { FileSpec } from '../support/world.ts';

export const SETTINGS = 'project/.claude/settings.json';
export const SCRIPT = 'project/.claude/hooks/guard.sh';

/** Denies force pushes, with no program that it could lose. */
export const GUARD_TEXT = `#!/bin/bash
read -r -N 999999 call
if [[ $call == *"push --force"* ]]; then
  echo "No force pushes." >&2
  exit 2
fi
exit 0
`;
export const script = (text = GUARD_TEXT, executable = true) => ({ text, executable });
export const hook = (options = {}) => hookFor('guard.sh', options);
export const working = (options = {}) => ({ [SETTINGS]: settingsWith([hook(options)]), [SCRIPT]: script() });

const groups = [{ matcher: 'Bash', hooks: [hook()] }];
const withSettings = (settings: FileSpec) => ({ ...working(), [SETTINGS]: settings });
const withScript = (spec: FileSpec, options = {}) => ({ ...working(options), [SCRIPT]: spec });
const withCommand = (command: string, options = {}) => working({ command, ...options });
export const withTrailingComma = (hooks: object[]) =>
  JSON.stringify(settingsWith(hooks).json, null, 2).replace(/\n}$/, ',\n}');

export interface Breakage {
  files: Record<string, FileSpec>;
  project?: string;
  /** The repairs that it takes, in order. */
  kinds: string[];
}

const BLOCK = 'block-on-failure';
/** Most are set to block already, which saves the trial of a second repair. */
const CLOSED = { onFailure: 'block' };

/** A guard for each kind of repair, and some that need several. */
export const BREAKAGES: Record<string, Breakage> = {
  'no onFailure': { files: working(), kinds: [BLOCK] },
  'moved folder': {
    files: { [SETTINGS]: settingsWith([hook(CLOSED)]), 'project/tools/my hooks/guard.sh': script() },
    kinds: ['moved-folder'],
  },
  'CRLF and no execute bit, set to block': {
    files: withScript(script(GUARD_TEXT.replaceAll('\n', '\r\n'), false), { onFailure: 'block' }),
    kinds: ['execute-bit', 'line-ends'],
  },
  'BOM in the script': { files: withScript(script(`\uFEFF${GUARD_TEXT}`)), kinds: ['script-bom', BLOCK] },
  'unquoted path': {
    project: 'my work',
    files: {
      'my work/.claude/settings.json': settingsWith([
        hook({ command: '$CLAUDE_PROJECT_DIR/.claude/hooks/guard.sh', ...CLOSED }),
      ]),
      'my work/.claude/hooks/guard.sh': script(),
    },
    kinds: ['quote-path'],
  },
  'relative path': { files: withCommand('bash .claude/hooks/guard.sh', CLOSED), kinds: ['anchor-path'] },
  'variable in exec form': {
    files: withCommand('$CLAUDE_PROJECT_DIR/.claude/hooks/guard.sh', { args: [], ...CLOSED }),
    kinds: ['expand-path'],
  },
  'bash script run by sh': { files: withCommand(`sh ${hook().command}`, CLOSED), kinds: ['run-with-bash'] },
  'matcher in lower case': { files: withSettings(settingsWith([hook(CLOSED)], 'bash')), kinds: ['matcher'] },
  'permission rule as matcher': {
    files: withSettings(settingsWith([hook(CLOSED)], 'Bash(git push:*)')),
    kinds: ['matcher'],
  },
  'misspelt event': { files: withSettings(settingsWith([hook(CLOSED)], 'Bash', 'preToolUse')), kinds: ['event-name'] },
  'misspelt onFailure': { files: working({ on_failure: 'block' }), kinds: ['on-failure-spelling'] },
  'onFailure on the group': {
    files: withSettings({ json: { hooks: { PreToolUse: [{ ...groups[0], onFailure: 'block' }] } } }),
    kinds: ['on-failure-spelling'],
  },
  'invalid onFailure and timeout': {
    files: working({ timeout: '30s', onFailure: 'deny' }),
    kinds: ['timeout-type', 'on-failure-spelling'],
  },
  'timeout in milliseconds': { files: working({ timeout: 5000, onFailure: 'block' }), kinds: ['timeout-length'] },
  'no type': { files: working({ type: undefined, onFailure: 'block' }), kinds: ['entry-shape'] },
  comment: {
    files: withSettings(`// Our guards\n${JSON.stringify(settingsWith([hook(CLOSED)]).json)}`),
    kinds: ['json-syntax'],
  },
  'trailing comma and moved folder, set to block': {
    files: { [SETTINGS]: withTrailingComma([hook(CLOSED)]), 'project/tools/hooks/guard.sh': script() },
    kinds: ['json-syntax', 'moved-folder'],
  },
  'file that is never read': {
    files: { 'project/.claude/hooks.json': settingsWith([hook(CLOSED)]), [SCRIPT]: script() },
    kinds: ['unread-place'],
  },
  'event outside "hooks"': { files: withSettings({ json: { PreToolUse: groups } }), kinds: ['unread-place', BLOCK] },
};
