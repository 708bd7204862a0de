import { ERREXIT } from '../../probe/experiments/edits.ts';
import { atLine } from '../breakage.ts';
import { experimentRule } from '../experiment-rule.ts';

export const errexit = experimentRule('errexit', 'set -e ends it too early', ['errexit'], (context) => ({
  cause:
    'Under `set -e`, a command that fails or merely finds nothing, such as grep with no match, aborts the script with exit 1 before it can refuse.',
  remedy: 'Add `|| true` to the command that may fail.',
  ...atLine(context, ERREXIT),
  ...atLine(context, /^\s*\w+="?\$\(.*\bgrep\b(?!.*\|\|)/, (line) => line.replace(/\)("?)$/, ' || true)$1')),
}));
