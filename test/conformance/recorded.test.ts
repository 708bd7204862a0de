import { describe, expect, test } from 'vitest';
import { buildCase, readCases } from './case.ts';
import { acceptedOutcomes, predict, reusedSandbox } from './predict.ts';

describe.concurrent('try agrees with what Claude Code was recorded to do', () => {
  test.for(readCases())('$name', async (spec) => {
    const world = await buildCase(spec);
    const sandbox = reusedSandbox();
    try {
      for (const [version, observed] of Object.entries(spec.observed)) {
        const { outcome, summary } = await predict(world, version, sandbox);
        expect(acceptedOutcomes(spec, observed), `${version}: ${summary}`).toContain(outcome);
      }
    } finally {
      world.close();
      await sandbox.close();
    }
  });
});
