import { eventInfo } from '../../claude/events.ts';
import type { Hook } from '../../claude/types.ts';
import { blocksOnFailure } from '../../claude/verdict.ts';
import { NEWEST_MEASURED } from '../../claude/versions.ts';

export const WHEN_IT_BREAKS = 'On the day this guard breaks, calls will go through unchecked.';
export const UPDATE_CLAUDE =
  'Update Claude Code with `claude update`; the stable and Homebrew channels lag behind, so switch to "latest" if you use one.';

/** Some version of Claude Code honours `"onFailure": "block"` on a hook like this. */
export function couldBlock(hook: Hook): boolean {
  return (
    Boolean(eventInfo(hook.event)?.honoursOnFailure) &&
    blocksOnFailure({ ...hook, onFailureBlock: true }, NEWEST_MEASURED)
  );
}

/** A key that is meant as `onFailure` but is spelt or placed so that Claude Code ignores it. */
export function strayOnFailure({ entry, group }: Hook): { key: string; onGroup: boolean } | null {
  const isMeant = (key: string): boolean => /^on[-_ ]?(fail|error)|^fail[-_]?(ure|closed|mode)/i.test(key);
  const misspelt = Object.keys(entry).find((key) => key !== 'onFailure' && isMeant(key));
  const misplaced = Object.keys(group).find(isMeant);
  if (entry.onFailure === 'block') return null;
  return misspelt ? { key: misspelt, onGroup: false } : misplaced ? { key: misplaced, onGroup: true } : null;
}
