import { basename } from 'node:path';
import type { HookType } from '../../shared/guard.ts';
import { commandLineOf, scriptsOf } from '../probe/anatomy/anatomy.ts';
import { interpreterLanguage, isBaseProgram } from '../probe/anatomy/languages.ts';
import type { Target } from '../probe/types.ts';

const KINDS: Record<HookType, string> = {
  command: 'Inline hook',
  http: 'HTTP hook',
  prompt: 'Prompt hook',
  agent: 'Agent hook',
  mcp_tool: 'MCP hook',
  mod: 'Mod',
};

/** Names go into alerts and team reports, so they hold no argument, address or prompt. */
export function nameOf(target: Target): string {
  const { hook } = target;
  const script = scriptsOf(target).findLast(({ interpreter }) => interpreter !== 'source') ?? scriptsOf(target)[0];
  // A bootstrap such as `node -e` is handed the script that does the work as its last path.
  const named = script ?? target.anatomy.files.findLast(({ use, namedIn }) => use === 'code' && namedIn === null);
  if (named) return basename(named.path);
  const origin = hook.source.name
    ? `of ${hook.source.name}`
    : `on ${hook.matcher && hook.matcher !== '*' ? hook.matcher : hook.event}`;
  return installedProgramOf(target) ?? `${KINDS[hook.type]} ${origin}`;
}

/** The package or program that does the hook's work, where that is not a script. */
export function installedProgramOf({ hook, anatomy }: Target): string | null {
  const program = anatomy.plain ? anatomy.programs[0]?.name : undefined;
  if (!program || isBaseProgram(program) || basename(program) === 'jq') return null;
  if (!interpreterLanguage(program)) return basename(program);
  return /(?:\b(?:npx|bunx|uvx|dlx)(?: +-[\w-]+)*| -m) +(@?\w[\w./-]*)/.exec(commandLineOf(hook))?.[1] ?? null;
}
