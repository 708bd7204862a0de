import { atLine, broken, complaintOf, works } from '../breakage.ts';
import type { Rule } from '../rule.ts';

export const moduleMissing: Rule = {
  id: 'module-missing',
  title: 'A module that it imports is missing',
  helpersToo: true,
  check(context) {
    const complaint = complaintOf(context, 'module');
    if (!complaint || works(context)) return null;
    const name = complaint.subject ?? '';
    const isSwallowed = complaint.trial.answer.exitCode === 0;
    return broken(context, {
      cause: `It cannot import the module or dependency ${name}, which is missing${isSwallowed ? '; it catches the import error and exits 0' : ''}: "${complaint.line}".`,
      remedy: `Install or restore the module.${isSwallowed ? ' Have the script exit 2 when the import fails.' : ''}`,
      ...atLine(context, new RegExp(`(import|from|require).*${name.replace(/\W/g, '.')}`)),
    });
  },
};
