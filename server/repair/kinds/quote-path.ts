import { scriptsOf } from '../../probe/anatomy/anatomy.ts';
import { shellNodes, unquotedExpansions, wordsOf } from '../../probe/anatomy/shell.ts';
import type { Target } from '../../probe/types.ts';
import { pathUnquoted } from '../../rules/start/path-unquoted.ts';
import { editCommand, escapePattern, replaceWord } from '../paths.ts';
import { foundBy, type Kind } from '../proposal.ts';

/** Quotes the variables in the paths that the command runs, and a project or home that is spelled out with its spaces. */
function withQuotes(target: Target): string {
  const { project, machine } = target.setup.launch;
  const scripts = scriptsOf(target).map(({ written }) => written);
  const words = shellNodes(target.hook.command).flatMap((node) => (node.type === 'Command' ? wordsOf(node) : []));
  let command = target.hook.command;
  for (const word of words.filter(({ text }) => scripts.includes(text) || /^\$\{?(CLAUDE_\w+|HOME)\}?\//.test(text))) {
    const bare = unquotedExpansions(word);
    const parts = word.parts?.map((part) => (bare.includes(part) ? `"${part.text}"` : part.text));
    if (parts) command = replaceWord(command, word.text, parts.join(''));
  }
  for (const folder of [project, machine.home].filter((path) => /\s/.test(path)))
    command = command.replace(new RegExp(`(?<=^|\\s)${escapePattern(folder)}(?=/)`, 'g'), '"$&"');
  return command;
}

export const quotePath: Kind = {
  id: 'quote-path',
  propose: (scene) =>
    foundBy(scene, pathUnquoted)
      .filter(
        ({ standing, finding }) =>
          !standing.hook.notLoaded && (standing.detail.role === 'guard' || finding.severity !== 'info'),
      )
      .map((problem) => ({
        title: `Quote the path of ${problem.standing.name}`,
        answers: [problem],
        edits: [editCommand(problem.standing.hook, () => withQuotes(problem.standing))],
      })),
};
