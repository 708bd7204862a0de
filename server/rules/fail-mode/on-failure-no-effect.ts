import type { Rule } from '../rule.ts';
import { BLOCK } from '../wording.ts';
import { couldBlock, WHEN_IT_BREAKS } from './on-failure.ts';

export const onFailureNoEffect: Rule = {
  id: 'on-failure-no-effect',
  title: 'onFailure has no effect here',
  helpersToo: true,
  check({ hook }) {
    if (!hook.onFailureBlock || couldBlock(hook)) return null;
    const isModel = hook.type === 'prompt' || hook.type === 'agent';
    const where = hook.background
      ? 'an async hook'
      : isModel
        ? `a hook of type "${hook.type}"`
        : `the ${hook.event} event`;
    return {
      severity: 'warning',
      consequence: WHEN_IT_BREAKS,
      cause: `${BLOCK} has no effect on ${where}.`,
      remedy: 'Put what must never get through into a command hook on PreToolUse.',
    };
  },
};
