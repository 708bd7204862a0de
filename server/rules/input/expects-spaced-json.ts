import { SPACED_FIELD } from '../../probe/experiments/offers.ts';
import { atLine } from '../breakage.ts';
import { experimentRule } from '../experiment-rule.ts';

export const expectsSpacedJson = experimentRule(
  'expects-spaced-json',
  'It expects spaces in its JSON input',
  ['spaced-json'],
  (context) => ({
    cause: 'It searches its input as text and expects a space after the colon, but Claude Code sends compact JSON.',
    remedy: 'Parse the input as JSON, for example with `jq -r`.',
    ...atLine(context, SPACED_FIELD),
  }),
);
