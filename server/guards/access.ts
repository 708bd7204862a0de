import { eventInfo } from '../claude/events.ts';
import type { Prober } from '../probe/ask.ts';
import { isLoopback } from '../probe/http.ts';
import { needsOf } from '../probe/needs.ts';
import { openBareSession } from '../probe/sandbox.ts';
import type { Session } from '../probe/session.ts';
import type { Target } from '../probe/types.ts';
import { readAllowance } from '../store/allowances.ts';
import type { Subject, Workbench } from './types.ts';

/** The means to run a hook, or a sentence on why it may not be run. */
export type Access = Prober | { obstacle: string };

/** Why no probe could say anything of this hook; null if one could. */
export function whyNeverProbed({ hook }: Target): string | null {
  if (hook.notLoaded) return 'Claude Code does not load it.';
  if (hook.background) return 'It runs in the background, where its answer does not count.';
  const event = eventInfo(hook.event);
  if (!event?.canBlock) return `A ${hook.event} hook cannot stop anything.`;
  if (!event.honoursOnFailure || hook.event.startsWith('Worktree'))
    return `It judges Claude's own work on ${hook.event}, so there is no call to test it with.`;
  return whyNotRunnable(hook.type);
}

function whyNotRunnable(type: Target['hook']['type']): string | null {
  if (type === 'prompt' || type === 'agent') return 'A model gives its answer, and guardwatch spends no tokens.';
  if (type === 'mcp_tool') return 'An MCP server gives its answer, and guardwatch starts none.';
  return type === 'mod' ? 'A mod runs inside Claude Code, where no probe reaches.' : null;
}

/**
 * Gives `work` access to each of the hooks: all in one sandbox where there is one, and otherwise bare for those that
 * the user allowed.
 */
export async function withAccess<Result>(
  { db, sandbox }: Workbench,
  subjects: Subject[],
  work: (access: Access[]) => Promise<Result>,
): Promise<Result> {
  const isAllowed = ({ id, contentHash }: Subject): boolean => readAllowance(db, id, contentHash) !== null;
  const commands = subjects.filter(({ hook }) => hook.type === 'command');
  const opened = commands.length > 0 ? await sandbox.open(needsOf(commands)) : { unavailable: '' };
  const sealed = 'unavailable' in opened ? null : opened;
  const bare: Session | null = !sealed && commands.some(isAllowed) ? await openBareSession() : null;

  function accessTo(target: Subject): Access {
    const { hook } = target;
    if (hook.type === 'http') {
      const mayContact = isLoopback(hook.command) || isAllowed(target);
      return mayContact
        ? { target, session: null }
        : { obstacle: 'Its server is not on this machine. Run `guardwatch allow` to let guardwatch contact it.' };
    }
    const obstacle = whyNotRunnable(hook.type);
    if (obstacle) return { obstacle };
    const session = sealed ?? (isAllowed(target) ? bare : null);
    return session ? { target, session } : { obstacle: 'unavailable' in opened ? opened.unavailable : '' };
  }

  try {
    return await work(subjects.map(accessTo));
  } finally {
    (sealed ?? bare)?.close();
  }
}
