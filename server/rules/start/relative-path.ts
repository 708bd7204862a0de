import { basename } from 'node:path';
import { scriptsOf } from '../../probe/anatomy/anatomy.ts';
import type { HookFile, Target } from '../../probe/types.ts';
import type { Rule } from '../rule.ts';
import { code } from '../wording.ts';

/** A script that the command finds only from the project's own folder. */
export function relativeScript(target: Target): HookFile | undefined {
  if (/\bcd\s/.test(target.hook.command)) return undefined;
  return scriptsOf(target).find(
    ({ written, runDirectly }) => /^["']?[\w.]/.test(written) && (written.includes('/') || !runDirectly),
  );
}

export const relativePath: Rule = {
  id: 'relative-path',
  title: 'Script path is relative',
  helpersToo: true,
  check(context) {
    const script = relativeScript(context);
    if (!script) return null;
    const isShown = context.evidence?.misses.some(({ kind }) => kind === 'subfolder');
    return {
      severity: isShown ? 'error' : 'warning',
      consequence: isShown
        ? 'Calls go through unchecked as soon as Claude changes into a subfolder.'
        : 'This hook fails as soon as Claude changes into a subfolder.',
      cause: `The path ${code(script.written)} is relative, and hooks run in whatever folder Claude has moved to with cd.`,
      remedy: `Start the path of ${basename(script.path)} with ${context.hook.args ? '${CLAUDE_PROJECT_DIR}' : '"$CLAUDE_PROJECT_DIR"'}/.`,
    };
  },
};
