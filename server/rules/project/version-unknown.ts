import type { ProjectContext, Rule } from '../rule.ts';

export const versionUnknown: Rule<ProjectContext> = {
  id: 'version-unknown',
  title: 'No Claude Code version was found',
  check({ setup, guardHooks }) {
    if (setup.launch.version !== null || guardHooks.length === 0) return null;
    return {
      severity: 'info',
      consequence: 'No guard can be shown to refuse calls when it breaks, because "onFailure" is not counted on.',
      cause: 'No installed Claude Code version and no recent session was found.',
      remedy: 'Run Claude Code once in this project, or name its version with --claude-version.',
    };
  },
};
