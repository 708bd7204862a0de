import { atLine, broken } from '../breakage.ts';
import type { Rule } from '../rule.ts';
import { quoteCall } from '../wording.ts';

export const errorHidden: Rule = {
  id: 'error-hidden',
  title: 'It crashes and hides the error',
  check(context) {
    const error = context.evidence?.hiddenError;
    if (!error) return null;
    const isShell = /^(jq|e?grep):/.test(error.line);
    return broken(context, {
      cause: `It fails on ${quoteCall(error.call)} before it has checked it, and ${isShell ? '2>/dev/null' : 'a catch-all exception handler'} swallows the error: "${error.line}".`,
      remedy: 'Correct that error, and have the guard print unexpected ones and exit 2.',
      ...atLine(
        context,
        isShell ? /\b(jq|e?grep) .*2> ?\/dev\/null/ : /\bexcept(:| Exception| BaseException)|\bcatch ?[({]/,
      ),
    });
  },
};
