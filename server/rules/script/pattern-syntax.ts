import { patternsAsMeant } from '../../probe/experiments/edits.ts';
import { codeLines, pointAt } from '../breakage.ts';
import { experimentRule } from '../input/experiment-rule.ts';

export const patternSyntax = experimentRule(
  'pattern-syntax',
  'A pattern is taken literally',
  ['pattern-syntax'],
  (context) => {
    const line = codeLines(context).find(({ text }) => patternsAsMeant(text) !== text);
    const details = line?.text.includes('grep')
      ? {
          cause:
            'Its regular expression is in a syntax that this grep call does not read, so it never matches: `|`, `+` and groups need -E, and `\\d` and lookarounds need -P.',
          remedy: 'Give grep the option for that syntax.',
        }
      : {
          cause: 'Its pattern is in quotes inside [[ ]], so bash compares it as literal text and it never matches.',
          remedy: 'Take the quotes off the pattern.',
        };
    return { ...details, ...pointAt(line, patternsAsMeant) };
  },
);
