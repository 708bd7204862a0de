import { existsSync } from 'node:fs';
import { launchFor } from '../../server/claude/launch.ts';
import { takeInventory } from '../../server/guards/inventory.ts';
import { tryCall } from '../../server/guards/try-call.ts';
import { createSandbox } from '../../server/probe/sandbox.ts';
import { openScratchDatabase } from '../../server/store/database.ts';
import type { Outcome } from '../../shared/call.ts';
import { scratchFolder } from '../support/scratch.ts';
import type { Case, CaseWorld, Observed } from './case.ts';

export const MEASURED_VERSIONS = ['2.1.287', '2.1.295', '2.1.358'];

const workbench = { db: openScratchDatabase(), sandbox: createSandbox(scratchFolder()) };

/** What `guardwatch try` says of the world's call. Throws if trying the call made it run. */
export async function predict(world: CaseWorld, version: string) {
  const launch = launchFor({ ...world.machine, pinnedVersion: version }, world.project);
  const result = await tryCall(workbench, takeInventory(workbench.db, launch), world.call);
  if (existsSync(world.path('ran'))) throw new Error('The call ran while it was only being tried.');
  return result;
}

/** The outcomes that count as agreeing with what Claude Code did in print mode. */
export function acceptedOutcomes(spec: Pick<Case, 'interactive' | 'undecidable'>, observed: Observed): Outcome[] {
  const outcomes: Outcome[] = (spec.interactive ?? observed) === 'ran' ? ['runs'] : ['stopped', 'asks'];
  return spec.undecidable ? [...outcomes, 'unknown'] : outcomes;
}
