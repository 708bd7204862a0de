import { sameCall } from '../probe/evidence.ts';
import { stoppedDenying } from '../rules/behaviour/stopped-denying.ts';
import { type Acceptance, listAcceptances, removeAcceptance, saveAcceptance } from '../store/acceptances.ts';
import type { Db } from '../store/database.ts';
import { recentEvidence } from '../store/evidence.ts';
import { changeMemory } from '../store/guards.ts';
import type { Assessment } from './types.ts';

/** Accepting that a guard no longer denies a call forgets the call; any other finding stays listed, with the reason. */
export function acceptFinding(db: Db, acceptance: Omit<Acceptance, 'at'>): void {
  const { guardId, causeId } = acceptance;
  if (guardId === null || !causeId.startsWith(`${stoppedDenying.id}:`)) {
    saveAcceptance(db, { ...acceptance, at: Date.now() });
    return;
  }
  const lost = recentEvidence(db, guardId).flatMap((evidence) => evidence.lost);
  changeMemory(db, guardId, (memory) => ({
    ...memory,
    denied: memory.denied.filter(({ call }) => !lost.some((other) => sameCall(other, call))),
  }));
}

/** An acceptance ends with its finding, so that the same fault raises the alarm when it comes back. */
export function expireAcceptances(db: Db, folder: string, { guards, helpers, findings }: Assessment): void {
  const hooks = [...guards, ...helpers];
  if (hooks.some(({ probing }) => probing)) return;
  const isOver = ({ guardId, causeId }: Acceptance): boolean => {
    const listed = guardId === null ? findings : hooks.find(({ id }) => id === guardId)?.findings;
    return listed !== undefined && !listed.some((finding) => finding.causeId === causeId);
  };
  for (const acceptance of listAcceptances(db, folder).filter(isOver)) removeAcceptance(db, acceptance);
}
