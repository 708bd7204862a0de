import { scriptsOf } from '../../probe/anatomy/anatomy.ts';
import { expand, shellNodes, unquotedExpansions, wordsOf } from '../../probe/anatomy/shell.ts';
import { environmentOf } from '../../probe/needs.ts';
import { broken, works } from '../breakage.ts';
import type { Rule } from '../rule.ts';
import { code } from '../wording.ts';

export const pathUnquoted: Rule = {
  id: 'path-unquoted',
  title: 'Path is not quoted',
  helpersToo: true,
  check(context) {
    const { hook, setup } = context;
    if (hook.type !== 'command' || hook.args !== null || !/\$|\/.* /.test(hook.command)) return null;
    const { project, machine } = setup.launch;
    const scripts = scriptsOf(context);
    const words = shellNodes(hook.command).flatMap((node) => (node.type === 'Command' ? wordsOf(node) : []));
    const unquoted = words.find(
      (word) => unquotedExpansions(word).length > 0 && scripts.some(({ written }) => written === word.text),
    );
    const scope = { variables: unquoted ? environmentOf({ hook, setup }) : {}, cwd: project };
    const isSplit =
      unquoted &&
      unquotedExpansions(unquoted).some((part) =>
        /\s/.test(expand({ ...unquoted, text: part.text, parts: [part] }, scope) ?? ''),
      );
    const spelledOut = [project, machine.home].find(
      (folder) => /\s/.test(folder) && words.some(({ text }) => text === folder.split(/\s/)[0]),
    );
    const remedy = 'Put the path in double quotes.';

    if ((isSplit || spelledOut) && !works(context)) {
      return broken(context, {
        cause:
          'The path of its script has a space in it and is not quoted, so the shell splits it in two and finds no script.',
        remedy,
      });
    }
    if (!unquoted) return null;
    return {
      severity: 'info',
      consequence: 'This hook stops running in any copy of the project whose path has a space in it.',
      cause: `${code(unquoted.text)} is not quoted.`,
      remedy,
    };
  },
};
