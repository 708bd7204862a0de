import { refusedControls } from '../../probe/evidence.ts';
import { atLine, broken, complaintOf, leaks } from '../breakage.ts';
import type { Rule } from '../rule.ts';

export const badPattern: Rule = {
  id: 'bad-pattern',
  title: 'A pattern or filter is rejected',
  check(context) {
    const complaint = complaintOf(context, 'usage');
    if (complaint?.trial.purpose !== 'control') return null;
    const program = complaint.subject ?? '';
    const isTakenForOption =
      program.endsWith('grep') && /option/.test(complaint.line) && !/'P'|-- P/.test(complaint.line);
    const details = isTakenForOption
      ? {
          cause: `One of its patterns starts with a dash, so grep takes it for an option and it never matches: "${complaint.line}".`,
          remedy: 'Put `--` before the pattern.',
          ...atLine(context, /\be?grep\b/, (line) => line.replace(/\be?grep(\s+-\w+)*/, '$& --')),
        }
      : {
          cause: `${program} rejects the pattern or arguments that it is given, so that check never matches: "${complaint.line}".`,
          remedy: 'Correct the pattern.',
          ...atLine(context, new RegExp(`\\b${program}\\b`)),
        };
    return refusedControls(context.evidence).length > 0 ? broken(context, details) : leaks(details);
  },
};
