import type { Diagnosis } from '../rule.ts';
import { code } from '../wording.ts';

/** Applied by the daemon, which alone sees folders move. */
export const folderMoved = {
  id: 'folder-moved',
  title: 'Its folder moved',
  check({ from, to, probable }: { from: string; to: string | null; probable: boolean }): Diagnosis {
    return {
      severity: 'error',
      consequence: 'Calls go through unchecked.',
      cause: to
        ? `${code(from)} ${probable ? 'probably ' : ''}moved to ${code(to)}.`
        : `${code(from)} is gone, and was not found anywhere nearby.`,
      remedy: to
        ? 'Move the folder back, or point the settings at its new place.'
        : 'Restore the folder, for example from git.',
      key: from,
    };
  },
};
