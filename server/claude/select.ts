import type { Call } from '../../shared/call.ts';
import { conditionHolds } from './condition.ts';
import { eventInfo } from './events.ts';
import { matcherCovers, parseMatcher } from './matcher.ts';
import { asHooksSeeIt, seesAsBash } from './payload.ts';
import type { Hook, Launch, Setup } from './types.ts';
import { asText } from './values.ts';

export interface Selection {
  hook: Hook;
  chosen: boolean;
  /** A sentence. */
  why: string;
}

/** Every hook of the event, and whether Claude Code would run it for this call. */
export function selectHooks(setup: Setup, event: string, call: Call): Selection[] {
  const candidates = setup.hooks
    .filter((hook) => hook.event === event)
    .map((hook) => ({ hook, obstacle: whyInactive(hook) ?? whyNotMatched(hook, call, setup.launch) }));
  const lastCopies = new Map(candidates.filter(({ obstacle }) => !obstacle).map(({ hook }) => [copyKey(hook), hook]));
  return candidates.map(({ hook, obstacle }) => {
    const last = lastCopies.get(copyKey(hook)) ?? hook;
    const why = obstacle ?? (last === hook ? null : `A later copy in ${last.source.file} runs in its place.`);
    return { hook, chosen: why === null, why: why ?? 'It matches this call.' };
  });
}

/** Why the hook's `matcher` or `if` passes this call over; null if they do not. */
export function whyNotMatched(hook: Hook, written: Call, launch: Launch): string | null {
  if (hook.type === 'mod') return null;
  const info = eventInfo(hook.event);
  const call = asHooksSeeIt(written, launch);
  const subject = info?.hasTool ? call.tool : asText(call.input[info?.subject ?? '']);
  if (subject !== null && !matcherCovers(hook, subject) && !seesAsBash(hook, call, launch)) {
    return parseMatcher(hook.matcher).kind === 'invalid'
      ? `Its matcher "${hook.matcher}" is not a valid regular expression, so it matches nothing.`
      : `Its matcher "${hook.matcher}" does not match ${subject}.`;
  }
  if (!hook.condition) return null;
  if (!info?.hasTool) return `It has an "if" rule, and a hook with one never runs on ${hook.event}.`;
  return conditionHolds(hook.condition, call, launch)
    ? null
    : `Its "if" rule ${hook.condition} does not match this call.`;
}

/** The hook with the options that really apply: of copies that are chosen together, only the last one runs. */
export function effectiveHook(setup: Setup, hook: Hook): Hook {
  if (hook.notLoaded) return hook;
  const key = copyKey(hook);
  const last = setup.hooks.findLast(
    (other) => other.event === hook.event && !other.notLoaded && copyKey(other) === key && shadows(other, hook),
  );
  if (!last || setup.hooks.indexOf(last) <= setup.hooks.indexOf(hook)) return hook;
  const { timeoutSeconds, background, onFailureBlock } = last;
  return { ...hook, timeoutSeconds, background, onFailureBlock };
}

/** Whether `other` is chosen for some of what `hook` is chosen for. Two different patterns are taken not to overlap. */
function shadows(other: Hook, hook: Hook): boolean {
  const [theirs, ours] = [parseMatcher(other.matcher), parseMatcher(hook.matcher)];
  if (ours.kind === 'names') return ours.names.some((name) => matcherCovers(other, name));
  if (theirs.kind === 'names') return theirs.names.some((name) => matcherCovers(hook, name));
  if (theirs.kind === 'invalid') return false;
  return theirs.kind === 'all' || ours.kind === 'all' || other.matcher === hook.matcher;
}

function whyInactive({ notLoaded, dormant, source }: Hook): string | null {
  if (notLoaded) return `Claude Code does not load it. ${notLoaded.cause}`;
  return dormant ? `It runs only while the ${source.kind} "${source.name}" is in use.` : null;
}

/** The same for hooks that Claude Code takes for copies of each other. */
function copyKey({ type, command, args, condition, source, entry, dormant }: Hook): string {
  const owner = source.pluginRoot ?? (dormant ? source.file : source.kind === 'managed');
  return JSON.stringify([owner, type, command, args, condition ?? '', entry.shell ?? 'bash', entry.input]);
}
