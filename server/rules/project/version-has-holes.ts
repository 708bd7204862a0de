import type { Hook } from '../../claude/types.ts';
import { type Feature, firstVersionWith, supports } from '../../claude/versions.ts';
import { UPDATE_CLAUDE } from '../fail-mode/on-failure.ts';
import type { ProjectContext, Rule } from '../rule.ts';

const FIXES: { fixedBy: Feature; hole: string; applies?(guards: Hook[]): boolean }[] = [
  { fixedBy: 'denyRulesSeePrefixes', hole: 'a command behind a variable prefix gets past deny rules' },
  { fixedBy: 'networkPathChecks', hole: 'network paths get past permission checks' },
  {
    fixedBy: 'promptHookFix',
    hole: 'prompt and agent hooks can let through what they should block',
    applies: (guards) => guards.some(({ type }) => type === 'prompt' || type === 'agent'),
  },
];

export const versionHasHoles: Rule<ProjectContext> = {
  id: 'version-has-holes',
  title: 'Claude Code lacks permission fixes',
  check({ setup, guardHooks }) {
    const { version, versionReason } = setup.launch;
    const open = FIXES.filter(({ fixedBy, applies }) => !supports(version, fixedBy) && (applies?.(guardHooks) ?? true));
    if (open.length === 0) return null;
    return {
      severity: 'warning',
      consequence: 'Some calls can get past the checks of Claude Code itself.',
      cause: `In ${version}, ${open.map(({ hole, fixedBy }) => `${hole} (fixed in ${firstVersionWith(fixedBy)})`).join('; ')}. ${versionReason}`,
      remedy: UPDATE_CLAUDE,
      key: version ?? '',
    };
  },
};
