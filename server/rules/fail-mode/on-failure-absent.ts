import { blocksOnFailure } from '../../claude/verdict.ts';
import { firstVersionWith, supports } from '../../claude/versions.ts';
import type { Rule } from '../rule.ts';
import { BLOCK } from '../wording.ts';
import { couldBlock, strayOnFailure, WHEN_IT_BREAKS } from './on-failure.ts';

export const onFailureAbsent: Rule = {
  id: 'on-failure-absent',
  title: 'Not set to block when it fails',
  check({ hook, setup }) {
    const { version } = setup.launch;
    if (
      hook.notLoaded ||
      hook.onFailureBlock ||
      !couldBlock(hook) ||
      strayOnFailure(hook) ||
      blocksOnFailure(hook, version)
    )
      return null;
    const isOverridden = hook.entry.onFailure === 'block';
    const needsUpdate = supports(version, 'onFailure')
      ? ''
      : ` That takes Claude Code ${firstVersionWith('onFailure')} or later; ${version} is in use.`;
    return {
      severity: 'warning',
      consequence: WHEN_IT_BREAKS,
      cause: isOverridden
        ? `A later copy of the same command has no ${BLOCK}, and the last copy decides.`
        : `It has no ${BLOCK}, and by default Claude Code runs the call when a hook fails.`,
      remedy: isOverridden
        ? `Remove the later copy, or give it ${BLOCK} too.`
        : `Add ${BLOCK} to the hook.${needsUpdate}`,
    };
  },
};
