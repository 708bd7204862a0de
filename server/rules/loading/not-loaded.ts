import type { LoadProblemCode } from '../../claude/types.ts';
import { commandLineOf } from '../../probe/anatomy/anatomy.ts';
import type { Diagnosis, Rule } from '../rule.ts';
import { callsOf } from '../wording.ts';

/** The loader words each cause and remedy, so these rules differ only in name and in how grave they are. */
function notLoaded(id: string, title: string, codes: LoadProblemCode[], instead: Partial<Diagnosis> = {}): Rule {
  return {
    id,
    title,
    helpersToo: true,
    check({ hook, setup }) {
      if (!hook.notLoaded || !codes.includes(hook.notLoaded.code)) return null;
      const { cause, remedy, place } = hook.notLoaded;
      const isSpareCopy = setup.hooks.some(
        (other) =>
          !other.notLoaded &&
          other.event === hook.event &&
          other.matcher === hook.matcher &&
          commandLineOf(other) === commandLineOf(hook),
      );
      if (isSpareCopy)
        return {
          severity: 'info',
          effect: 'off',
          consequence: 'This entry is not loaded, but another copy of it is.',
          cause,
          remedy,
          place,
        };
      const consequence = `Claude Code does not load this guard, so ${callsOf(hook).replace(/^(Tool|Prompts)/, (word) => word.toLowerCase())} go through unchecked.`;
      return { severity: 'error', consequence, cause, remedy, place, ...instead };
    },
  };
}

export const settingsDropped = notLoaded('settings-dropped', 'Settings file is ignored', [
  'file-unreadable',
  'file-syntax',
  'file-invalid',
]);

export const NOT_LOADED_RULES: Rule[] = [
  settingsDropped,
  notLoaded('entry-invalid', 'Hook entry is invalid', ['entry-invalid']),
  notLoaded('unknown-event', 'Event name is not known', ['unknown-event']),
  notLoaded('duplicate-key', 'A later key replaces this hook', ['duplicate-key']),
  notLoaded('never-read', 'Hook is in a place that is never read', ['never-read']),
  notLoaded('started-in-subfolder', 'Started in a subfolder', ['started-in-subfolder']),
  notLoaded('hooks-switched-off', 'Hooks are switched off', ['switched-off']),
  notLoaded('plugin-broken', 'Plugin does not load', ['plugin-broken']),
  notLoaded('plugin-disabled', 'Plugin is turned off', ['plugin-disabled'], {
    severity: 'info',
    effect: 'off',
    consequence: 'This guard is turned off.',
  }),
  notLoaded('folder-untrusted', 'Folder is not trusted yet', ['untrusted'], {
    severity: 'warning',
    effect: 'unproven',
    consequence: 'This guard does not run under `claude -p` until the folder is trusted.',
  }),
  notLoaded('refuses-to-start', 'Claude Code refuses to start', ['refuses-to-start'], {
    effect: 'locked-out',
    consequence: 'Claude Code does not start at all.',
  }),
];
