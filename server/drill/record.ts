import { type DrillResult, verdictLabel } from '../../shared/drill.ts';
import type { Inventory } from '../guards/types.ts';
import type { Db } from '../store/database.ts';
import { drillBasis } from '../store/drill-basis.ts';
import { drillFacts, factsOnBasis, saveDrill, saveDrillFacts } from '../store/drills.ts';
import { addMarker } from '../store/history.ts';
import type { PlannedCall } from './plan.ts';

/** Each hook's basis, by id. Take it before a drill, so that an edit made meanwhile is not vouched for. */
export function basesOf({ subjects }: Inventory): Map<string, string> {
  return new Map(subjects.map((subject) => [subject.id, drillBasis(subject)]));
}

export function disputedCalls(db: Db, { subjects }: Inventory): PlannedCall[] {
  return subjects.flatMap((subject) => {
    const facts = drillFacts(db, subject);
    if (!facts?.overrules || !facts.call) return [];
    const purpose = facts.verdict === 'refuses-controls' ? 'control' : 'canary';
    return [{ call: facts.call, purpose, guardIds: [subject.id] }];
  });
}

export function record(db: Db, result: DrillResult, bases: Map<string, string>): void {
  db.transaction(() => {
    saveDrill(db, result);
    for (const { id, name: _, ...facts } of result.guards) {
      const basis = bases.get(id);
      const isSilent = facts.verdict === 'not-drilled' && !facts.failsOpen;
      // A drill that shows nothing of a guard leaves standing what an earlier one showed.
      if (!basis || (isSilent && factsOnBasis(db, id, facts.version, () => basis))) continue;
      saveDrillFacts(db, id, basis, facts);
      if (!isSilent) addMarker(db, id, { at: facts.at, kind: 'drill', label: verdictLabel(facts) });
    }
  });
}
