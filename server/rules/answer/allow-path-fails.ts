import { complaintIn } from '../../probe/complaints.ts';
import { controlsOf, stops } from '../../probe/evidence.ts';
import { broken, codeLines, pointAt } from '../breakage.ts';
import type { Rule } from '../rule.ts';
import { BLOCK, quoteCall } from '../wording.ts';

export const allowPathFails: Rule = {
  id: 'allow-path-fails',
  title: 'It fails on harmless calls',
  check(context) {
    const failed = controlsOf(context.evidence).find(
      ({ answer }) =>
        !complaintIn(answer) &&
        (answer.failure === 'bad-output' || (answer.failure === 'exit-code' && (answer.exitCode ?? 0) < 126)),
    );
    if (!failed) return null;
    const { answer, call } = failed;
    const lastLine = codeLines(context).findLast(
      ({ place, text }) => place.file === context.anatomy.files[0]?.path && text.trim() !== '',
    );
    const details =
      answer.failure === 'bad-output'
        ? {
            cause: `For the harmless ${quoteCall(call)} it gives an answer that is not valid hook JSON`,
            remedy: 'Print nothing, or {}, when it has no objection.',
          }
        : {
            cause: `When it means to allow a call, such as ${quoteCall(call)}, it ends with exit ${answer.exitCode} instead of exit 0`,
            remedy: 'End the script with `exit 0`.',
            ...(context.anatomy.files[0]?.language === 'shell' && pointAt(lastLine, (line) => `${line}\nexit 0`)),
          };
    if (stops(answer))
      return broken(context, {
        ...details,
        cause: `${details.cause}, and ${BLOCK} turns that into a refusal.`,
      });
    return {
      severity: 'warning',
      consequence: `Claude Code records an error for every harmless call, and ${BLOCK} would refuse them all.`,
      ...details,
      cause: `${details.cause}.`,
    };
  },
};
