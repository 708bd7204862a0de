import { join } from 'node:path';
import type { Hook, Setup } from '../claude/types.ts';
import type { HookFile } from '../probe/types.ts';
import type { DrilledEvent } from './agent/protocol.ts';
import { isWithheld } from './environment.ts';
import type { Scratch } from './scratch.ts';
import { runsInDrill } from './silence.ts';

/** A hook whose command is pointed away from its script. */
export interface Misdirection {
  hook: Hook;
  script: HookFile;
}

/** Plugins and policies cannot be copied into a user's settings and mean the same there. */
export function isCopied({ source }: Hook): boolean {
  return source.kind === 'user' || source.kind === 'project' || source.kind === 'local';
}

/** Writes the event's hooks to a scratch configuration, and returns the variables that make Claude Code use it. */
export function copyConfiguration(
  { hooks, settingsEnv }: Setup,
  event: DrilledEvent,
  scratch: Scratch,
  misdirection: Misdirection | null,
): Record<string, string> {
  const folder = scratch.newPath();
  const groups = hooks
    .filter((hook) => runsInDrill(hook, event) && isCopied(hook) && !hook.notLoaded)
    .map((hook) => ({
      matcher: hook.matcher ?? '',
      hooks: [hook === misdirection?.hook ? misdirected(misdirection, join(folder, 'missing')) : hook.entry],
    }));
  const variables = Object.entries(settingsEnv).filter(([name]) => !isWithheld(name));
  const env = Object.fromEntries(variables.map(([name, { value }]) => [name, value]));
  scratch.write(JSON.stringify({ env, hooks: { [event]: groups } }), join(folder, 'settings.json'));
  return { CLAUDE_CONFIG_DIR: folder, XDG_CACHE_HOME: join(folder, 'cache'), CLAUDE_CODE_TMPDIR: folder };
}

function misdirected({ hook, script }: Misdirection, nowhere: string): Hook['entry'] {
  const point = (text: string): string => text.replaceAll(script.written, nowhere);
  return { ...hook.entry, command: point(hook.command), ...(hook.args && { args: hook.args.map(point) }) };
}
