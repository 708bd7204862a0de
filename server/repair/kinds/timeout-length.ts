import { closeToTimeout } from '../../rules/timing/close-to-timeout.ts';
import { timedOut } from '../../rules/timing/timed-out.ts';
import { timeoutInMilliseconds } from '../../rules/timing/timeout-in-milliseconds.ts';
import { foundBy, type Kind } from '../proposal.ts';
import { standingIn } from '../scene.ts';
import { setOptions } from '../settings-edit.ts';
import { suitableTimeout } from '../timeouts.ts';

export const timeoutLength: Kind = {
  id: 'timeout-length',
  propose: (scene) =>
    foundBy(scene, timedOut, closeToTimeout, timeoutInMilliseconds).flatMap((problem) => {
      const { id, hook, name } = problem.standing;
      const written = hook.timeoutSeconds ?? 0;
      const isMilliseconds = problem.finding.rule === timeoutInMilliseconds.id;
      const timeout = Math.max(suitableTimeout(problem.standing), isMilliseconds ? written / 1000 : 0);
      if (hook.notLoaded || (!isMilliseconds && timeout <= written)) return [];
      return {
        title: `Set the timeout of ${name} to ${timeout} s`,
        answers: [problem],
        edits: [setOptions(hook, { timeout })],
        demand(after) {
          const late = standingIn(after, id)?.detail.findings.find(({ rule }) => rule === timedOut.id);
          return late ? { id: null, reason: late.cause } : null;
        },
      };
    }),
};
