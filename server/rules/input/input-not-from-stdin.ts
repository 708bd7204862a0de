import { inventedVariables } from '../../probe/experiments/offers.ts';
import { atLine } from '../breakage.ts';
import { experimentRule } from '../experiment-rule.ts';
import { code } from '../wording.ts';

const remedy = "Read the call as JSON from stdin, for example with `jq -r '.tool_input.command'`.";

export const inputNotFromStdin = experimentRule(
  'input-not-from-stdin',
  'It looks for the call in the wrong place',
  ['input-in-variable', 'input-in-argument'],
  (context) => {
    const [variable] = inventedVariables(context).toSorted((a, b) => Number(/NAME$/.test(a)) - Number(/NAME$/.test(b)));
    return variable && context.evidence?.experiment?.misconception === 'input-in-variable'
      ? {
          cause: `It reads the environment variable ${code(variable)}, which Claude Code never sets and nothing exports: the call arrives on stdin.`,
          remedy,
          ...atLine(context, new RegExp(variable)),
        }
      : {
          cause: 'It expects the call as an argument, but Claude Code passes none: the call arrives on stdin.',
          remedy,
          ...atLine(context, /\$\{?1\b|argv/),
        };
  },
);
