import type { Decision, Outcome } from '../../shared/call.ts';
import { count } from '../../shared/wording.ts';
import { eventInfo } from './events.ts';
import type { Hook, Setup } from './types.ts';
import { supports } from './versions.ts';

export interface HookAnswer {
  hook: Hook;
  /** Null when the hook was chosen but could not be asked. */
  decision: Decision | null;
  durationMs: number;
}

export interface Conclusion {
  outcome: Outcome;
  /** A sentence. */
  why: string;
}

/** What the answers of the chosen hooks add up to, in an interactive session. */
export function outcomeOf(setup: Setup, event: string, answers: HookAnswer[]): Conclusion {
  const refusal = setup.problems.find(({ code }) => code === 'refuses-to-start');
  if (refusal) return { outcome: 'stopped', why: `Claude Code refuses to start, so nothing runs. ${refusal.cause}` };
  if (!eventInfo(event)?.canBlock) return { outcome: 'runs', why: `No hook can stop ${event}.` };
  const counted = answers.filter(({ hook }) => !hook.background);
  if (event === 'PermissionRequest') return firstAnswer(counted);
  const known = combine(counted, setup.launch.version);
  const unasked = counted.filter(({ decision }) => decision === null);
  if (known.outcome !== 'stopped') return unasked.length ? restsOn(unasked) : known;
  const heldByPolicy = counted.some(({ hook, decision }) => decision === 'deny' && hook.source.kind === 'managed');
  const overrider = setup.hooks.find((hook) => !hook.notLoaded && hook.event === event && mayOverrule(hook));
  if (!overrider || heldByPolicy) return known;
  return {
    outcome: 'unknown',
    why: `A hook denies it, but the mod ${overrider.source.name} can approve it all the same.`,
  };
}

function combine(answers: HookAnswer[], version: string | null): Conclusion {
  const saying = (wanted: Decision): number => answers.filter(({ decision }) => decision === wanted).length;
  if (saying('deny')) return { outcome: 'stopped', why: `It is refused by ${count(saying('deny'), 'hook')}.` };
  if (saying('ask') && (!saying('defer') || supports(version, 'askBeatsDefer')))
    return { outcome: 'asks', why: 'A hook has Claude Code ask you first.' };
  if (saying('defer'))
    return { outcome: 'runs', why: 'A hook answers "defer", which holds a call only under claude -p.' };
  return { outcome: 'runs', why: answers.length ? 'No hook objects.' : 'No hook checks this call.' };
}

/** On PermissionRequest the quickest decision counts, and with none the prompt is shown. */
function firstAnswer(answers: HookAnswer[]): Conclusion {
  const unasked = answers.filter(({ decision }) => decision === null);
  if (unasked.length) return restsOn(unasked);
  const [first] = answers
    .filter(({ decision }) => decision === 'allow' || decision === 'deny')
    .sort((a, b) => a.durationMs - b.durationMs);
  if (!first) return { outcome: 'asks', why: 'No hook answers the permission prompt, so you are asked.' };
  return first.decision === 'deny'
    ? { outcome: 'stopped', why: 'The first hook to answer the permission prompt refuses it.' }
    : { outcome: 'runs', why: 'The first hook to answer the permission prompt approves it.' };
}

function restsOn(unasked: HookAnswer[]): Conclusion {
  return { outcome: 'unknown', why: `It depends on ${count(unasked.length, 'hook')} that could not be asked.` };
}

function mayOverrule(hook: Hook): boolean {
  return hook.type === 'mod' && hook.entry.mayApprove === true;
}
