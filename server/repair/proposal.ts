import type { LoadProblem } from '../claude/types.ts';
import type { Rule } from '../rules/rule.ts';
import type { Db } from '../store/database.ts';
import type { Edit } from './draft.ts';
import type { Objection } from './objections.ts';
import type { Problem, Scene, Standing } from './scene.ts';

/** A repair that has not been tried yet. */
export interface Proposal {
  /** In the imperative, naming what it changes. */
  title: string;
  answers: Problem[];
  edits: Edit[];
  /** Why it is not even worth trying. */
  obstacle?: string | null;
  /** What is left for the user to do. */
  note?: string | null;
  /** What its trial must show, beyond doing no harm. */
  demand?(after: Scene): Objection | null;
}

/** One kind of repair. Of several proposals for the same findings, the first that proves safe is taken. */
export interface Kind {
  id: string;
  propose(scene: Scene, db: Db): Proposal[] | Promise<Proposal[]>;
}

export type HookProblem = Problem & { standing: Standing };

/** The hooks' findings by these rules. */
export function foundBy(scene: Scene, ...rules: Pick<Rule, 'id'>[]): HookProblem[] {
  return scene.problems.filter(
    (problem): problem is HookProblem =>
      problem.standing !== null && rules.some(({ id }) => id === problem.finding.rule),
  );
}

/** What the loader complains of, each with the findings that report it. */
export function loadProblems({ inventory, problems }: Scene): (LoadProblem & { answers: Problem[] })[] {
  return inventory.setup.problems.flatMap((problem) => {
    const answers = problems.filter(
      ({ finding }) =>
        finding.cause === problem.cause &&
        finding.place?.file === problem.place.file &&
        finding.place.line === problem.place.line,
    );
    return answers.length > 0 ? [{ ...problem, answers }] : [];
  });
}
