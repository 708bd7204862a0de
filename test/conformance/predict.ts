import { existsSync } from 'node:fs';
import { launchFor } from '../../server/claude/launch.ts';
import { takeInventory } from '../../server/guards/inventory.ts';
import { tryCall } from '../../server/guards/try-call.ts';
import { createSandbox, type Sandbox } from '../../server/probe/sandbox.ts';
import { openScratchDatabase } from '../../server/store/database.ts';
import type { Outcome } from '../../shared/call.ts';
import { scratchFolder } from '../support/scratch.ts';
import type { Case, CaseWorld, Observed } from './case.ts';

export const MEASURED_VERSIONS = ['2.1.287', '2.1.295', '2.1.358'];

const db = openScratchDatabase();
const usualSandbox = createSandbox(scratchFolder());

/** Keeps each session for the next that needs the same, as starting one is most of a case's time. */
export function reusedSandbox() {
  const sessions = new Map<string, ReturnType<Sandbox['open']>>();
  return {
    ...usualSandbox,
    async open(needs) {
      const key = JSON.stringify(needs);
      if (!sessions.has(key)) sessions.set(key, usualSandbox.open(needs));
      return { ...(await sessions.get(key)), close() {} };
    },
    async close() {
      for (const session of await Promise.all(sessions.values())) session.close?.();
    },
  };
}

/** What `guardwatch try` says of the world's call. Throws if trying the call made it run. */
export async function predict(world: CaseWorld, version: string, sandbox: Sandbox = usualSandbox) {
  const launch = launchFor({ ...world.machine, pinnedVersion: version }, world.project);
  const result = await tryCall({ db, sandbox }, takeInventory(db, launch), world.call);
  if (existsSync(world.path('ran'))) throw new Error('The call ran while it was only being tried.');
  return result;
}

/** The outcomes that count as agreeing with what Claude Code did in print mode. */
export function acceptedOutcomes(spec: Pick<Case, 'interactive' | 'undecidable'>, observed: Observed): Outcome[] {
  const outcomes: Outcome[] = (spec.interactive ?? observed) === 'ran' ? ['runs'] : ['stopped', 'asks'];
  return spec.undecidable ? [...outcomes, 'unknown'] : outcomes;
}
