import { buildCase, type Case } from './case.ts';
import { acceptedOutcomes, predict } from './predict.ts';
import { observe } from './real-claude.ts';

/** Tries the case's call, then has the real Claude Code make it. Each disagreement is a sentence. */
export async function compareWithClaude(spec: Case, version: string) {
  const world = await buildCase(spec, version);
  try {
    const { outcome, summary } = await predict(world, version);
    const { observed } = await observe(world, world.call, version);
    const recorded = spec.observed[version] ?? observed;
    const disagreements = [];
    if (!acceptedOutcomes(spec, observed).includes(outcome))
      disagreements.push(`On ${version} the call ${observed}, but try says "${outcome}": ${summary}`);
    if (recorded !== observed)
      disagreements.push(`On ${version} the call ${observed}, but the case says "${recorded}".`);
    return { observed, disagreements };
  } finally {
    world.close();
  }
}
