import type { Rule } from '../rule.ts';
import { BLOCK } from '../wording.ts';
import { couldBlock, strayOnFailure, WHEN_IT_BREAKS } from './on-failure.ts';

export const onFailureIgnored: Rule = {
  id: 'on-failure-ignored',
  title: 'onFailure is misspelt or misplaced',
  check({ hook }) {
    const stray = couldBlock(hook) ? strayOnFailure(hook) : null;
    const value = hook.entry.onFailure;
    const remedy = `Write ${BLOCK} on the hook itself, beside "type".`;
    if (stray) {
      const cause = stray.onGroup
        ? `"${stray.key}" is misplaced on the matcher group, where Claude Code ignores it.`
        : `"${stray.key}" is a misspelling of "onFailure", and Claude Code ignores it.`;
      return { severity: 'warning', consequence: WHEN_IT_BREAKS, cause, remedy };
    }
    if (hook.notLoaded || value === undefined || value === 'block' || value === 'continue') return null;
    return {
      severity: 'warning',
      consequence: 'A newer Claude Code will take this entry for invalid, and may ignore the whole settings file.',
      cause: `"onFailure" is ${JSON.stringify(value)}, and only "block" and "continue" are valid.`,
      remedy,
    };
  },
};
