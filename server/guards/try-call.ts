import type { Call } from '../../shared/call.ts';
import type { Answer } from '../../shared/guard.ts';
import { redact } from '../../shared/redact.ts';
import { MINUTE } from '../../shared/time.ts';
import type { TriedHook, TryResult } from '../../shared/try.ts';
import { holdsOnlyByGuess } from '../claude/condition.ts';
import { type Conclusion, outcomeOf } from '../claude/outcome.ts';
import { afterPermissionRules } from '../claude/permission-rules.ts';
import { selectHooks } from '../claude/select.ts';
import { commandLineOf } from '../probe/anatomy/anatomy.ts';
import { ask } from '../probe/ask.ts';
import { certainAnswer } from '../probe/prediction.ts';
import { sandboxInterference } from '../probe/proof.ts';
import { explainAnswer } from '../rules/wording.ts';
import { type Access, withAccess } from './access.ts';
import { asClaudeSends, eventOf } from './expectations.ts';
import type { Inventory, Subject, Workbench } from './types.ts';

type Reply = Pick<TriedHook, 'answer' | 'explanation'> & { counts: boolean };

/** Would the hooks stop this call, as under `bypassPermissions`? They are shown the call; nothing runs it. */
export async function tryCall(workbench: Workbench, inventory: Inventory, written: Call): Promise<TryResult> {
  const { setup } = inventory;
  const call = asClaudeSends(written, setup.launch);
  const event = eventOf(call);
  const first = await tryEvent(workbench, inventory, event, call);
  const ruled = event === 'PreToolUse' ? afterPermissionRules(setup, call, first) : { ...first, prompts: false };
  const second = ruled.prompts ? await tryEvent(workbench, inventory, 'PermissionRequest', call) : null;
  return {
    outcome: (second ?? ruled).outcome,
    summary: second?.hooks.some(({ chosen }) => chosen) ? second.why : ruled.why,
    call,
    project: setup.launch.project,
    claudeVersion: setup.launch.version,
    hooks: [...first.hooks, ...(second?.hooks ?? [])],
  };
}

async function tryEvent(
  workbench: Workbench,
  { setup, subjects }: Inventory,
  event: string,
  call: Call,
): Promise<Conclusion & { hooks: TriedHook[] }> {
  const selections = selectHooks(setup, event, call).map((selection) => ({
    ...selection,
    // Before the hooks are awaited, so that the patterns compile while the sandbox starts.
    command: redact(commandLineOf(selection.hook)),
    // Which copy of a duplicate runs depends on the call, so the options are the chosen copy's own.
    subject: { ...(subjects[setup.hooks.indexOf(selection.hook)] as Subject), hook: selection.hook },
  }));
  const chosen = selections.filter((selection) => selection.chosen).map(({ subject }) => subject);
  const awaited = chosen.filter(({ hook }) => !hook.background);
  const replies = await withAccess(workbench, awaited, (access) =>
    Promise.all(awaited.map((subject, index) => replyOf(subject, access[index] as Access, call))),
  );

  const answers = awaited.map(({ hook }, index) => {
    const { answer, counts } = replies[index] as Reply;
    return { hook, decision: (counts && answer?.decision) || null, durationMs: answer?.durationMs ?? 0 };
  });
  const hooks = selections.map(({ subject, hook, command, chosen: isChosen, why }): TriedHook => {
    const reply = replies[awaited.indexOf(subject)];
    return {
      id: subject.id,
      name: subject.name,
      event,
      matcher: hook.matcher,
      source: hook.source.kind,
      place: { file: hook.source.file, line: hook.line },
      command,
      chosen: isChosen,
      explanation: reply?.explanation ?? (isChosen ? 'It runs in the background, so it cannot stop the call.' : why),
      answer: reply?.answer ?? null,
    };
  });
  return { ...outcomeOf(setup, event, answers), hooks };
}

async function replyOf(subject: Subject, access: Access, call: Call): Promise<Reply> {
  if ('obstacle' in access) {
    const answer = certainAnswer(subject);
    return { answer, counts: answer !== null, explanation: answer ? explainAnswer(answer) : access.obstacle };
  }
  const answer: Answer = await ask(access, call, { patienceMs: MINUTE });
  if (answer.decision !== 'none' && holdsOnlyByGuess(subject.hook.condition ?? '', call))
    return {
      answer,
      counts: false,
      explanation: 'The command has a syntax error, so its "if" rule may or may not match.',
    };
  const isSealed = access.session !== null && access.session.kind !== 'none';
  const interference =
    isSealed && (answer.decision !== 'deny' || answer.failure)
      ? sandboxInterference(subject, [{ call, purpose: 'canary', answer }])
      : null;
  return {
    answer,
    counts: answer.cutShort === null && interference === null,
    explanation: interference ?? explainAnswer(answer),
  };
}
