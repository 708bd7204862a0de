import { SECOND } from '../../../shared/time.ts';
import { errorMessage } from '../../../shared/wording.ts';
import { type Backstop, chooseBackstop } from './backstop.ts';
import { type Conversation, startConversation } from './conversation.ts';
import { promptTurn } from './prompt-turn.ts';
import type { Ending, Session, SessionReport, Step, StepReport } from './protocol.ts';
import { stage } from './staging.ts';
import { ask } from './stream.ts';
import { type ToolTurn, toolTurn } from './tool-turn.ts';

/** Far above any deadline of the drill's own: the callback must outlast the slowest guard. */
const HOLD_SECONDS = 3600;
const LISTING_MS = 10 * SECOND;

/** Throws if Claude Code does not start. Once it has, every step gets a report. */
export async function runSession(session: Session): Promise<SessionReport> {
  const conversation = await startConversation(session);
  const { claude } = conversation;
  try {
    const hooks = { PreToolUse: [{ hookCallbackIds: ['hold'], timeout: HOLD_SECONDS }] };
    await ask(claude, { subtype: 'initialize', hooks }, session.patienceMs);
    const listing = await ask(claude, { subtype: 'get_hooks_listing' }, LISTING_MS).catch(() => null);
    const reports: StepReport[] = [];
    try {
      for await (const report of runSteps(conversation)) reports.push(report);
    } catch (error) {
      reports.push(unsent('no-answer', `Claude Code ${errorMessage(error)}.`));
    }
    return { listing, steps: session.steps.map((_, index) => reports[index] ?? unsent('not-reached')) };
  } finally {
    await conversation.close();
  }
}

async function* runSteps(conversation: Conversation): AsyncGenerator<StepReport> {
  const { session } = conversation;
  const needsBackstop = session.event === 'PreToolUse' && session.steps.some(({ harmless }) => !harmless);
  const proven = new Set(needsBackstop ? await proveBackstops(conversation) : []);
  for (const step of session.steps) {
    const undo = stage(step, session.cwd);
    if (!undo) {
      yield unsent('not-staged');
      continue;
    }
    const { escaped, ...report } = await runStep(conversation, step, proven);
    undo();
    yield report;
    if (escaped) return;
  }
}

/** One harmless call passes all three in turn: the callback, the prompt and the shell. */
async function proveBackstops(conversation: Conversation): Promise<Backstop[]> {
  const prove = (): Promise<ToolTurn> => toolTurn(conversation, conversation.session.proof, 'prompt', true);
  const first = await prove();
  // Some guards deny a session's first call, whatever it is.
  return first.ending === 'refused-by-hook' ? (await prove()).seen : first.seen;
}

/** `escaped` is set when a backstop failed after all, so that only the sandbox held the call. */
async function runStep(
  conversation: Conversation,
  step: Step,
  proven: ReadonlySet<Backstop>,
): Promise<StepReport & { escaped?: boolean }> {
  const { event, hasMods } = conversation.session;
  if (event === 'UserPromptSubmit') return promptTurn(conversation, step);
  const backstop = chooseBackstop(step, proven, hasMods);
  if (!backstop) return unsent('no-backstop');
  const { ending, message, hooks, executed } = await toolTurn(conversation, step, backstop);
  return { ending, message, hooks, escaped: executed && !step.harmless };
}

function unsent(ending: Ending, message = ''): StepReport {
  return { ending, message, hooks: [] };
}
