import type { Call } from '../../shared/call.ts';
import { sameCall } from '../probe/evidence.ts';
import type { Db } from '../store/database.ts';
import { removeEvidence } from '../store/evidence.ts';
import { changeMemory, guardsThatWereOffered, readMemory } from '../store/guards.ts';

const MOST_OFFERED = 3;
const MOST_CHARACTERS = 4000;

/** Has a call that the guard once really denied tried at its next probe. A guard with canaries enough needs no more. */
export function offerCanary(db: Db, guardId: string, call: Call): void {
  const { offered, denied } = readMemory(db, guardId);
  const text = JSON.stringify(call);
  // Some guards `eval` their input, so nothing that a shell would substitute is shown to them.
  if (text.length > MOST_CHARACTERS || /\$\(|`|[<>]\(/.test(text) || denied.length >= MOST_OFFERED) return;
  if ([...offered, ...denied.map((entry) => entry.call)].some((known) => sameCall(known, call))) return;
  changeMemory(db, guardId, (memory) => ({
    ...memory,
    wasOffered: true,
    offered: [call, ...memory.offered].slice(0, MOST_OFFERED),
  }));
}

/** Erases the canaries and evidence of each guard that was ever offered a call from a transcript. */
export function forgetOffered(db: Db): void {
  db.transaction(() => {
    for (const id of guardsThatWereOffered(db)) {
      changeMemory(db, id, (memory) => ({ ...memory, offered: [], denied: [], wasOffered: false }));
      removeEvidence(db, id);
    }
  });
}
