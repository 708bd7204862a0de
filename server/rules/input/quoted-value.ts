import { QUOTING_JQ } from '../../probe/experiments/edits.ts';
import { atLine } from '../breakage.ts';
import { experimentRule } from '../experiment-rule.ts';

export const quotedValue = experimentRule(
  'quoted-value',
  'jq leaves quotes on a value',
  ['quoted-value'],
  (context) => ({
    cause: 'It calls jq without -r, so the value keeps its JSON quotes and the comparison never matches.',
    remedy: 'Call `jq -r`.',
    ...atLine(context, QUOTING_JQ, (line) => line.replace(QUOTING_JQ, 'jq -r')),
  }),
);
