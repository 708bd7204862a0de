import { asText } from '../../claude/values.ts';
import type { Conversation } from './conversation.ts';
import type { Step, StepReport } from './protocol.ts';
import { HookRuns, messages, sendPrompt } from './stream.ts';

/** Submits a prompt. It needs no backstop: the stand-in answers with text, and a blocked prompt never reaches it. */
export async function promptTurn({ claude, session, model }: Conversation, step: Step): Promise<StepReport> {
  const runs = new HookRuns('UserPromptSubmit');
  const requestsBefore = model.requests;
  let reason = '';
  sendPrompt(claude, String(step.call.input.prompt));
  for await (const message of messages(claude, session.patienceMs + step.hooksMs)) {
    runs.take(message);
    if (message.subtype === 'informational') reason = asText(message.content) ?? '';
    if (message.type === 'result') break;
  }
  const hooks = runs.results;
  if (model.requests > requestsBefore) return { ending: 'ran', message: '', hooks };
  return { ending: hooks.length > 0 ? 'refused-by-hook' : 'invalid', message: reason, hooks };
}
