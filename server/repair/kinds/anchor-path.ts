import { relative } from 'node:path';
import { relativePath, relativeScript } from '../../rules/start/relative-path.ts';
import { editCommand, replaceWord, underVariable } from '../paths.ts';
import { foundBy, type Kind } from '../proposal.ts';

export const anchorPath: Kind = {
  id: 'anchor-path',
  propose: (scene) =>
    foundBy(scene, relativePath).flatMap((problem) => {
      const { hook, setup } = problem.standing;
      const script = relativeScript(problem.standing);
      if (!script || script.error || hook.notLoaded) return [];
      // The variable, and never the folder itself: in user settings the path means each project's own script.
      const anchored = underVariable(hook, 'CLAUDE_PROJECT_DIR', relative(setup.launch.project, script.path));
      return {
        title: `Anchor ${script.written} at $CLAUDE_PROJECT_DIR`,
        answers: [problem],
        edits: [editCommand(hook, (word) => replaceWord(word, script.written, anchored))],
      };
    }),
};
