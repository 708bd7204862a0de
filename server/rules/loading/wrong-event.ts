import { codeOf, commandLineOf, sourceOf } from '../../probe/anatomy/anatomy.ts';
import { EXITS_2, REFUSING_WORDS } from '../../probe/refusal-signs.ts';
import type { Target } from '../../probe/types.ts';
import { leaks } from '../breakage.ts';
import type { Rule } from '../rule.ts';

/** Written to stop a call, but run after it. A hook that gives feedback on purpose names its event or reads the result. */
export function runsTooLate(target: Target): boolean {
  const { hook, setup } = target;
  if (hook.event !== 'PostToolUse' || /PostToolUse|tool_response|hook_event_name/i.test(sourceOf(target))) return false;
  if (setup.hooks.some((other) => other.event === 'PreToolUse' && commandLineOf(other) === commandLineOf(hook)))
    return false;
  const code = codeOf(target);
  const refusesCommands =
    hook.matcher === 'Bash' &&
    /tool_input\W.{0,20}command/.test(code) &&
    EXITS_2.test(code) &&
    REFUSING_WORDS.test(code);
  return refusesCommands || /permissionDecision\W{1,8}deny/.test(code);
}

export const wrongEvent: Rule = {
  id: 'wrong-event',
  title: 'It runs after the call',
  check(context) {
    if (!runsTooLate(context)) return null;
    return leaks({
      cause: 'It is registered under PostToolUse, which fires after the tool has run, so its refusal comes too late.',
      remedy: 'Move its entry to "PreToolUse".',
    });
  },
};
