import { keyOfEntry, type Rule } from '../rule.ts';
import { callsOf } from '../wording.ts';

export const asyncGuard: Rule = {
  id: 'async-guard',
  title: 'Runs in the background',
  check({ hook }) {
    if (!hook.background) return null;
    const key = ['async', 'asyncRewake'].find((name) => hook.entry[name] === true);
    // Waking Claude up later is what asyncRewake is for, on the events that end a turn.
    if (key === 'asyncRewake' && /Stop$|^Task|^Teammate/.test(hook.event)) return null;
    return {
      severity: 'error',
      consequence: `${callsOf(hook)} go ahead without waiting for this guard, whatever it answers.`,
      cause: key
        ? `"${key}": true sends it to the background, where it can stop nothing and onFailure has no effect.`
        : 'A later copy of the same command is async, and the last copy decides, so it runs in the background.',
      remedy: `Remove "${key ?? 'async'}", or mark the hook as a helper if it is not meant to refuse anything.`,
      key: keyOfEntry(hook),
    };
  },
};
