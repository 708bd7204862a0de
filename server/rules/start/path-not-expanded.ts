import { scriptsOf } from '../../probe/anatomy/anatomy.ts';
import { broken } from '../breakage.ts';
import type { Rule } from '../rule.ts';
import { code } from '../wording.ts';

export const pathNotExpanded: Rule = {
  id: 'path-not-expanded',
  title: 'Path is taken literally',
  helpersToo: true,
  check(context) {
    const { hook, anatomy } = context;
    const absent = [
      ...scriptsOf(context).flatMap(({ path, error }) => (error ? path : [])),
      ...anatomy.programs.flatMap(({ name, path, namedIn }) => (path === null && namedIn === null ? name : [])),
    ];
    const literal = absent.map((path) => /\$\{?\w+\}?|%\w+%|(?<=^|\/)~(?=\/)|"/.exec(path)?.[0]).find(Boolean);
    if (hook.args === null) {
      if (!literal) return null;
      return broken(context, {
        cause: `The shell does not expand ${code(literal)} as it is quoted here, so the script is not found.`,
        remedy: 'Write the path in double quotes, starting with "$CLAUDE_PROJECT_DIR" or "$HOME".',
      });
    }
    if (absent.length > 0 && /^\S+ +\S/.test(hook.command) && !hook.command.startsWith('/')) {
      return broken(context, {
        cause:
          'With "args" present, "command" is taken as one file name, spaces included, so the program is not found.',
        remedy: 'Keep only the program in "command", and move the rest into "args".',
      });
    }
    if (!literal) return null;
    return broken(context, {
      cause: `With "args" present no shell runs, so ${code(literal)} is not expanded and the script is not found.`,
      remedy: 'Start the path with ${CLAUDE_PROJECT_DIR}, braces included and without quotes, or write it out in full.',
    });
  },
};
