import { atLine, broken, complaintOf, works } from '../breakage.ts';
import type { Rule } from '../rule.ts';

export const syntaxError: Rule = {
  id: 'syntax-error',
  title: 'Script has a syntax error',
  helpersToo: true,
  check(context) {
    if (works(context)) return null;
    if (
      context.anatomy.files.some(({ use, text }) => use !== 'rules' && /^<{7} /m.test(text) && /^>{7} /m.test(text))
    ) {
      return broken(context, {
        cause: 'Its script still holds merge conflict markers, which are a syntax error.',
        remedy: 'Resolve the merge conflict.',
        ...atLine(context, /^<{7} /),
      });
    }
    const complaint = complaintOf(context, 'syntax');
    if (!complaint) return null;
    return broken(context, {
      cause: `Its code has a syntax error: "${complaint.line}".`,
      remedy: 'Correct that line.',
      place: complaint.place ?? undefined,
    });
  },
};
