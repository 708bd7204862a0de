import type { GuardDetail } from '../../shared/guard.ts';
import { effectiveHook } from '../claude/select.ts';
import { blocksOnFailure } from '../claude/verdict.ts';
import type { Subject } from '../guards/types.ts';
import { sha256 } from '../probe/anatomy/read-file.ts';
import type { KnownGuard, Proven } from '../store/known-guards.ts';

export function toKnown(guard: GuardDetail, proven: Proven | null): KnownGuard {
  const { id, project, name, family, event, matcher } = guard;
  const fromScriptName = guard.command.slice(guard.command.lastIndexOf('/') + 1);
  const job = digest(event, matcher, guard.scriptHash, fromScriptName);
  return { id, project, name, family, event, matcher, file: guard.place.file, job, proven };
}

export function standingOf(guard: GuardDetail, subject: Subject): Proven {
  const hook = effectiveHook(subject.setup, subject.hook);
  return {
    failMode: guard.failMode,
    onFailureWritten: hook.onFailureBlock,
    onFailureHonoured: blocksOnFailure(hook, guard.claudeVersion),
    claudeVersion: guard.claudeVersion,
    revision: revisionOf(guard, subject),
  };
}

export function revisionOf(guard: GuardDetail, subject: Subject): string {
  return digest(
    guard.entry,
    subject.anatomy.files.map(({ path, hash, executable }) => [path, hash, executable]),
  );
}

/** Learning that an untested guard fails open is no weakening; losing `onFailure` or a proven "fails closed" is. */
export function isWeaker(now: Proven, before: Proven): boolean {
  if (before.onFailureHonoured && !now.onFailureHonoured) return true;
  return before.failMode === 'closed' && now.failMode === 'open';
}

function digest(...parts: unknown[]): string {
  return sha256(JSON.stringify(parts)).slice(0, 16);
}
