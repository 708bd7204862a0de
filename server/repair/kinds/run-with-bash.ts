import { scriptsOf } from '../../probe/anatomy/anatomy.ts';
import { bashRunBySh } from '../../rules/script/bash-run-by-sh.ts';
import { editCommand } from '../paths.ts';
import { foundBy, type Kind } from '../proposal.ts';

const STARTS_SH = /^(\/usr)?(\/bin\/)?sh(?= |$)/;

/** Only where the command names sh. A script's own #! line is for its author to change. */
export const runWithBash: Kind = {
  id: 'run-with-bash',
  propose: (scene) =>
    foundBy(scene, bashRunBySh)
      .filter(({ standing }) => STARTS_SH.test(standing.hook.command) && scriptsOf(standing).length > 0)
      .map((problem) => ({
        title: `Run ${problem.standing.name} with bash`,
        answers: [problem],
        edits: [editCommand(problem.standing.hook, (word) => word.replace(STARTS_SH, 'bash'))],
      })),
};
