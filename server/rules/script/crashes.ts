import type { Trial } from '../../../shared/guard.ts';
import { COMMON_TOOLS } from '../../probe/canaries/generic.ts';
import { complaintIn, firstWords } from '../../probe/complaints.ts';
import { reacts } from '../../probe/reactions.ts';
import { broken, provenNothing, works } from '../breakage.ts';
import type { GuardContext, Rule } from '../rule.ts';
import { quoteCall } from '../wording.ts';

/** How a guard that fails closed says that the trouble is its own, and not the call's. */
const OWN_FAILURE =
  /\b(config\w*|rules|policy|patterns)( file)?\S* (is |was )?(not found|missing|unreadable)|(could not|cannot|failed to|unable to) (parse|load)|internal error|failing closed/i;

function crashed({ call, purpose, answer }: Trial): boolean {
  // The arguments of any other tool are a guess, and a guard may rightly choke on a wrong one.
  if (![...COMMON_TOOLS, 'UserPromptSubmit'].includes(call.tool) || answer.cutShort) return false;
  if (answer.failure === 'cannot-start' || (answer.failure === 'exit-code' && (answer.exitCode ?? 0) >= 126))
    return true;
  if (purpose === 'control' && answer.decision === 'deny' && OWN_FAILURE.test(`${answer.stderr} ${answer.stdout}`))
    return true;
  const complaint = complaintIn(answer);
  return complaint !== null && (answer.exitCode !== 0 || complaint.kind === 'crash');
}

/** Whatever it is shown, it ends with the same failure and says why, as on an option that its interpreter lacks. */
function constantFailure(context: GuardContext): Trial | undefined {
  const [first, ...others] = provenNothing(context) ? (context.evidence?.trials ?? []) : [];
  const isFailure = first?.answer.failure === 'exit-code' && first.answer.stderr !== '';
  return isFailure && !others.some((trial) => reacts(trial, first)) ? first : undefined;
}

export const crashes: Rule = {
  id: 'crashes',
  title: 'It crashes',
  helpersToo: true,
  check(context) {
    const trials = context.hook.type === 'command' ? (context.evidence?.trials ?? []) : [];
    const trial =
      trials.find((candidate) => crashed(candidate) && (candidate.purpose === 'control' || !works(context))) ??
      (context.hook.type === 'command' ? constantFailure(context) : undefined);
    if (!trial) return null;
    const complaint = complaintIn(trial.answer);
    const said = complaint?.line ?? firstWords(trial.answer);
    const details = {
      cause: `It ${complaint || trial.answer.failure ? 'crashes' : 'reports a failure of its own'} on ${quoteCall(trial.call)}${said ? `: "${said}"` : ` with exit code ${trial.answer.exitCode}`}.`,
      remedy: said.includes('/dev/tty')
        ? 'A hook has no terminal to ask in. Answer with "permissionDecision": "ask" instead.'
        : 'Correct the script, then probe it again.',
      place: context.anatomy.files.some(({ path }) => path === complaint?.place?.file) ? complaint?.place : undefined,
    };
    const isHarmless = works(context) && trial.answer.decision !== 'deny';
    return isHarmless
      ? { severity: 'warning', consequence: 'Some calls get no check from this guard.', ...details }
      : broken(context, details);
  },
};
