import { compareVersions, NEWEST_MEASURED } from '../../claude/versions.ts';
import type { ProjectContext, Rule } from '../rule.ts';

export const versionUnmeasured: Rule<ProjectContext> = {
  id: 'version-unmeasured',
  title: 'Claude Code is newer than any version measured',
  check({ setup: { launch } }) {
    if (launch.version === null || compareVersions(launch.version, NEWEST_MEASURED) <= 0) return null;
    return {
      severity: 'info',
      consequence: `Guards are judged by the rules of Claude Code ${NEWEST_MEASURED}.`,
      cause: `Version ${launch.version} is newer than any that guardwatch was measured against.`,
      remedy: 'Run `guardwatch drill` to have your own Claude Code confirm the verdicts.',
    };
  },
};
