import type { Hook } from '../../claude/types.ts';
import { compareVersions } from '../../claude/versions.ts';
import { UPDATE_CLAUDE } from '../fail-mode/on-failure.ts';
import type { ProjectContext, Rule } from '../rule.ts';

const FIXES: { since: string; hole: string; applies?(guards: Hook[]): boolean }[] = [
  { since: '2.1.289', hole: 'a command behind a variable prefix gets past deny rules' },
  { since: '2.1.292', hole: 'network paths get past permission checks' },
  {
    since: '2.1.294',
    hole: 'prompt and agent hooks can let through what they should block',
    applies: (guards) => guards.some(({ type }) => type === 'prompt' || type === 'agent'),
  },
];

export const versionHasHoles: Rule<ProjectContext> = {
  id: 'version-has-holes',
  title: 'Claude Code lacks permission fixes',
  check({ setup, guardHooks }) {
    const { version, versionReason } = setup.launch;
    const open = FIXES.filter(
      ({ since, applies }) =>
        version !== null && compareVersions(version, since) < 0 && (applies?.(guardHooks) ?? true),
    );
    if (open.length === 0) return null;
    return {
      severity: 'warning',
      consequence: 'Some calls can get past the checks of Claude Code itself.',
      cause: `In ${version}, ${open.map(({ hole, since }) => `${hole} (fixed in ${since})`).join('; ')}. ${versionReason}`,
      remedy: UPDATE_CLAUDE,
      key: version ?? '',
    };
  },
};
