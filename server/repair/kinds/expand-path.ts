import type { Target } from '../../probe/types.ts';
import { pathNotExpanded } from '../../rules/start/path-not-expanded.ts';
import { editCommand } from '../paths.ts';
import { foundBy, type Kind } from '../proposal.ts';
import { standingIn } from '../scene.ts';

/** With "args" no shell runs: quotes are part of the name, and only the placeholder in braces is filled in. */
function forExecForm(word: string, { setup }: Target): string {
  return word
    .replace(/^"([^"]*)"(?=\/|$)/, '$1')
    .replace(/\$(CLAUDE_PROJECT_DIR|CLAUDE_PLUGIN_ROOT)\b/g, '${$1}')
    .replace(/^(~|\$HOME|\$\{HOME\})(?=\/)/, () => setup.launch.machine.home);
}

function forShell(command: string): string {
  return command
    .replace(/(?<=^|\s)'((?:\$|~\/)[^'"`\\]*)'/g, '"$1"')
    .replace(/(?<=^|\s)"~\//g, '"$HOME/')
    .replace(/%(CLAUDE_PROJECT_DIR|CLAUDE_PLUGIN_ROOT)%/g, '${$1}');
}

export const expandPath: Kind = {
  id: 'expand-path',
  propose: (scene) =>
    foundBy(scene, pathNotExpanded).flatMap((problem) => {
      const { id, hook, name } = problem.standing;
      const change = (word: string): string => (hook.args ? forExecForm(word, problem.standing) : forShell(word));
      if (hook.notLoaded || [hook.command, ...(hook.args ?? [])].every((word) => change(word) === word)) return [];
      return {
        title: `Write the path of ${name} so that it is expanded`,
        answers: [problem],
        edits: [editCommand(hook, change)],
        demand(after) {
          const left = standingIn(after, id)?.detail.findings.find(({ rule }) => rule === pathNotExpanded.id);
          return left ? { id: null, reason: left.cause } : null;
        },
      };
    }),
};
