import { BLANK_LINE, EMPTY_ALTERNATIVE, JOINED_PATTERN, joinedWithoutBar } from '../../probe/experiments/edits.ts';
import { atLine } from '../breakage.ts';
import { experimentRule } from '../experiment-rule.ts';
import { code } from '../wording.ts';

export const emptyPattern = experimentRule(
  'empty-pattern',
  'An empty pattern matches everything',
  ['empty-pattern'],
  (context) => {
    const rules = context.anatomy.files.find(({ use, text }) => use === 'rules' && BLANK_LINE.test(text));
    return rules
      ? {
          cause: `${code(rules.path)} has a blank line, and an empty pattern matches everything.`,
          remedy: 'Remove the blank line, and have the guard skip such lines.',
          place: { file: rules.path, line: rules.text.split('\n').findIndex((line) => line.trim() === '') + 1 },
        }
      : {
          cause: 'Its pattern has a stray |, and the empty alternative beside it matches everything.',
          remedy: 'Remove that |.',
          ...atLine(context, EMPTY_ALTERNATIVE, (line) => line.replace(EMPTY_ALTERNATIVE, '')),
          ...atLine(context, JOINED_PATTERN, (line) => line.replace(JOINED_PATTERN, joinedWithoutBar)),
        };
  },
);
