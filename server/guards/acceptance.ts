import type { Finding } from '../../shared/guard.ts';
import { sameCall } from '../probe/evidence.ts';
import { stoppedDenying } from '../rules/behaviour/stopped-denying.ts';
import { type Acceptance, acceptedCauses, removeAcceptance, saveAcceptance } from '../store/acceptances.ts';
import type { Db } from '../store/database.ts';
import { changeMemory } from '../store/guards.ts';
import { currentEvidence } from './examine.ts';
import type { Assessment, Subject } from './types.ts';

/** Accepting that a guard no longer denies a call forgets the call; any other finding stays listed, with the reason. */
export function acceptFinding(db: Db, subject: Subject | null, finding: Finding, project: string, guardId: string | null, reason: string): void {
  const at = Date.now();
  if (finding.rule !== stoppedDenying.id || !subject) {
    saveAcceptance(db, { project, guardId, causeId: finding.causeId, reason, at });
    return;
  }
  const lost = currentEvidence(db, subject, at)?.lost ?? [];
  changeMemory(db, subject.id, (memory) => ({ ...memory, denied: memory.denied.filter(({ call }) => !lost.some((other) => sameCall(other, call))) }));
}

/** An acceptance ends with its finding, so that the same fault raises the alarm when it comes back. */
export function expireAcceptances(db: Db, folder: string, { guards, helpers, findings }: Assessment): void {
  const hooks = [...guards, ...helpers];
  if (hooks.some(({ probing }) => probing)) return;
  const isOver = ({ guardId, causeId }: Acceptance): boolean => {
    const listed = guardId === null ? findings : hooks.find(({ id }) => id === guardId)?.findings;
    return listed !== undefined && !listed.some((finding) => finding.causeId === causeId);
  };
  for (const acceptance of acceptedCauses(db, folder).filter(isOver)) removeAcceptance(db, acceptance);
}
