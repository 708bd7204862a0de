import { forEachChild, parse, type SyntaxNode } from 'unbash';
import { matchesWildcards } from './values.ts';
import { supports } from './versions.ts';

/** Whether the pattern of a `Bash(...)` rule covers any simple command in a command line. */
export function commandMatches(pattern: string, commandLine: string, version: string | null): boolean {
  const commands: string[] = [];
  const visit = (node: SyntaxNode): void => {
    if (node.type === 'Command' && node.name)
      commands.push(
        [node.name.value, ...node.args.map((word) => (word.type === 'Word' ? word.value : word.text))].join(' '),
      );
    forEachChild(node, visit);
  };
  visit(parse(commandLine));
  const wide = pattern.replace(/:\*$/, ' *');
  return commands
    .flatMap((text) =>
      supports(version, 'ifSeesThroughWrappers') ? [text, text.replace(/^(env|command|timeout \S+) /, '')] : [text],
    )
    .some((text) => matchesWildcards(wide, text) || `${text} *` === wide);
}
