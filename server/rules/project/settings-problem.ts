import { settingsDropped } from '../loading/not-loaded.ts';
import type { Diagnosis, ProjectContext, Rule } from '../rule.ts';

/** A file that Claude Code ignores, where no guard could be read from it to carry the finding. */
export const settingsProblem: Rule<ProjectContext> = {
  id: settingsDropped.id,
  title: settingsDropped.title,
  check({ setup, guardHooks, hookFiles }) {
    return setup.problems
      .filter(
        (problem) =>
          /^file-|refuses|plugin-broken/.test(problem.code) &&
          !guardHooks.some(({ notLoaded }) => notLoaded === problem),
      )
      .map((problem): Diagnosis => {
        const { code, cause, remedy, place } = problem;
        if (code === 'refuses-to-start')
          return { severity: 'error', consequence: 'Claude Code does not start at all.', cause, remedy, place };
        const holdsOnlyHelpers = setup.hooks.some(({ notLoaded }) => notLoaded === problem);
        const mayHoldGuards = !holdsOnlyHelpers && (code === 'file-unreadable' || hookFiles.has(place.file));
        const consequence = `Claude Code ignores ${code === 'plugin-broken' ? 'this plugin' : 'this file'}, with any guards and permission rules in it.`;
        return { severity: mayHoldGuards ? 'error' : 'warning', consequence, cause, remedy, place };
      });
  },
};
