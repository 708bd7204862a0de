import { blocksOnFailure } from '../../claude/verdict.ts';
import { firstVersionWith } from '../../claude/versions.ts';
import type { Rule } from '../rule.ts';
import { BLOCK } from '../wording.ts';
import { couldBlock, UPDATE_CLAUDE, WHEN_IT_BREAKS } from './on-failure.ts';

export const onFailureTooNew: Rule = {
  id: 'on-failure-too-new',
  title: 'Claude Code is too old for onFailure',
  check({ hook, setup }) {
    const { version, versionReason } = setup.launch;
    if (!hook.onFailureBlock || !couldBlock(hook) || blocksOnFailure(hook, version)) return null;
    const needed = `${BLOCK} needs Claude Code ${firstVersionWith(hook.type === 'mcp_tool' ? 'onFailureForMcpTool' : 'onFailure')} or later`;
    return {
      severity: 'warning',
      consequence: WHEN_IT_BREAKS,
      cause: version
        ? `${needed}, and version ${version} ignores it. ${versionReason}`
        : `${needed}, and no version was found, so it is not counted on.`,
      remedy: version
        ? UPDATE_CLAUDE
        : 'Run Claude Code once in this project, or name its version with --claude-version.',
      key: version ?? '',
    };
  },
};
