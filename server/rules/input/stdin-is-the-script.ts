import { SCRIPT_ON_STDIN } from '../../probe/experiments/edits.ts';
import { atLine } from '../breakage.ts';
import { experimentRule } from '../experiment-rule.ts';

export const stdinIsTheScript = experimentRule(
  'stdin-is-the-script',
  'A heredoc takes the place of its input',
  ['stdin-is-the-script'],
  (context) => ({
    cause: "A heredoc feeds the interpreter its code on stdin, so the hook's input never reaches that code.",
    remedy: 'Move the code into a file of its own, or pass it with `-c "$(cat <<\'EOF\' ...)"`.',
    ...atLine(context, SCRIPT_ON_STDIN),
  }),
);
