import { MINUTE } from '../../shared/time.ts';
import type { StoredGuard, Traits } from '../store/guards.ts';

export type Appearance = Omit<Traits, 'wasHelper' | 'revision' | 'changedAt' | 'goneAt'>;

type Likeness = (old: Appearance, now: Appearance) => boolean;

const sameCommand: Likeness = (old, now) => old.commandHash === now.commandHash;

/** From the surest sign that two hooks are one to the weakest. Each is tried on all hooks before the next. */
const LIKENESSES: Likeness[] = [
  (old, now) => sameCommand(old, now) && old.file === now.file && old.selector === now.selector,
  (old, now) => sameCommand(old, now) && old.file === now.file,
  sameCommand,
  (old, now) => now.scriptName !== null && old.scriptName === now.scriptName && old.file === now.file,
  (old, now) => now.scriptHash !== null && old.scriptHash === now.scriptHash,
];

/** An inline command that was edited, or a path that was mistyped, has nothing left to go by but its place. */
const inSamePlace: Likeness = (old, now) =>
  old.file === now.file && old.position === now.position && (old.scriptHash === null || now.scriptHash === null);

/** For each hook, the stored guard that it continues. No stored guard is used twice. */
export function recognise(stored: StoredGuard[], hooks: Appearance[], now: number): (StoredGuard | undefined)[] {
  const free = new Set(stored.toSorted((a, b) => (b.traits.goneAt ?? Infinity) - (a.traits.goneAt ?? Infinity) || 0));
  const matches: (StoredGuard | undefined)[] = hooks.map(() => undefined);
  for (const isLike of [...LIKENESSES, inSamePlace]) {
    for (const [index, hook] of hooks.entries()) {
      if (matches[index]) continue;
      const match = [...free].find(({ traits }) => {
        const leftLongAgo = traits.goneAt !== null && now - traits.goneAt > MINUTE;
        return (
          traits.event === hook.event &&
          traits.owner === hook.owner &&
          isLike(traits, hook) &&
          !(isLike === inSamePlace && leftLongAgo)
        );
      });
      matches[index] = match;
      if (match) free.delete(match);
    }
  }
  return matches;
}
