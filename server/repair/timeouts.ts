import { basename } from 'node:path';
import { SECOND } from '../../shared/time.ts';
import { typicalMs } from '../rules/timing/close-to-timeout.ts';
import type { Standing } from './scene.ts';

const SHORTEST_SECONDS = 20;
const LONGEST_SECONDS = 600;
const TIMES_MEASURED = 20;
/** A guard that builds or tests does so for a few calls only, such as a commit, and a probe may never see that. */
const SLOW_PROGRAMS =
  /^(npm|npx|pnpm|yarn|make|cargo|go|mvn|gradlew?|pytest|tox|tsc|eslint|mypy|pre-commit|docker|claude)$/;

/** Under `"onFailure": "block"` a timeout refuses the call, so it leaves room for a busy machine. */
export function suitableTimeout({ evidence, anatomy }: Standing): number {
  if (anatomy.programs.some(({ name }) => SLOW_PROGRAMS.test(basename(name)))) return LONGEST_SECONDS;
  const seconds = evidence ? (typicalMs(evidence) * TIMES_MEASURED) / SECOND : 0;
  return Math.min(LONGEST_SECONDS, Math.max(SHORTEST_SECONDS, Math.ceil(seconds / 10) * 10));
}

/** The hook's own timeout, if that leaves it several times its run time. */
export function timeoutToBlockWith(standing: Standing): number {
  const { hook, evidence } = standing;
  const neededMs = Math.max(2 * SECOND, evidence ? 5 * typicalMs(evidence) : 0);
  return hook.timeoutSeconds && hook.timeoutSeconds * SECOND >= neededMs
    ? hook.timeoutSeconds
    : suitableTimeout(standing);
}
