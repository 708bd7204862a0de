import type { Role } from '../../shared/guard.ts';
import { eventInfo } from '../claude/events.ts';
import { codeOf, scriptsOf } from '../probe/anatomy/anatomy.ts';
import { isNotifier } from '../probe/anatomy/languages.ts';
import { deniedCanaries, refusedControls } from '../probe/evidence.ts';
import { canRefuse, GUARD_NAME } from '../probe/refusal-signs.ts';
import type { Target } from '../probe/types.ts';
import { runsTooLate } from '../rules/loading/wrong-event.ts';
import { refusalsOf } from '../rules/refusals.ts';
import type { GuardContext } from '../rules/rule.ts';
import { installedProgramOf } from './naming.ts';

export interface Casting {
  role: Role;
  reason: string;
}

/** Guard or helper, from what a hook did and how it is written. */
export function castRole(context: GuardContext, wasHelper: boolean, chosen: Role | null): Casting {
  const { hook, evidence, memory, name } = context;
  const guard = (reason: string): Casting => ({ role: 'guard', reason });
  if (chosen) return { role: chosen, reason: `You marked it as a ${chosen}.` };
  if (runsTooLate(context)) return guard('It is written to refuse calls.');
  if (!eventInfo(hook.event)?.canBlock) return { role: 'helper', reason: `A ${hook.event} hook cannot stop anything.` };
  if (deniedCanaries(evidence).length > 0 || memory.denied.length > 0) return guard('It has denied a call.');
  const sign = writtenSign(context, name);
  if (sign) return guard(sign);
  if (refusedControls(evidence).length > 0) return guard('It refuses calls.');
  if (evidence?.experiment || refusalsOf(context).length > 0) return guard('It tries to refuse calls.');
  if (hook.event === 'PreToolUse' && isOpaque(context) && !wasHelper)
    return guard('It checks tool calls, and its script cannot be read.');
  return { role: 'helper', reason: 'Nothing in it refuses a call, so letting calls through is right for it.' };
}

/** What in the hook's text shows that it is meant to refuse something. */
export function writtenSign(target: Target, name: string): string | null {
  const { hook } = target;
  if (
    Object.keys({ ...hook.group, ...hook.entry }).some((key) => /^on.?failure$/i.test(key)) &&
    hook.entry.onFailure !== 'continue'
  )
    return 'It sets onFailure.';
  if (hook.type === 'prompt' || hook.type === 'agent') return 'It asks a model whether to go ahead.';
  if (canRefuse(codeOf(target))) return 'Its code has a way to refuse.';
  return GUARD_NAME.test(name) ? 'It is named like a guard.' : null;
}

export function isOpaque(target: Target): boolean {
  if (target.hook.type !== 'command') return true;
  const scripts = scriptsOf(target);
  if (scripts.length > 0) return scripts.some(({ text }) => text === '');
  const program = installedProgramOf(target);
  return program !== null && !isNotifier(program);
}
