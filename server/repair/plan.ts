import type { Forecast, Repair, Withheld } from '../../shared/repair.ts';
import type { Launch } from '../claude/types.ts';
import type { Workbench } from '../guards/types.ts';
import { readHookFile } from '../probe/anatomy/read-file.ts';
import type { Db } from '../store/database.ts';
import type { Work } from '../store/repairs.ts';
import { changesSince, type Draft, Refusal, withEdits } from './draft.ts';
import { KINDS } from './kinds/index.ts';
import { objectionTo } from './objections.ts';
import { whyNotOurs } from './ownership.ts';
import { diffOf } from './preview.ts';
import type { Proposal } from './proposal.ts';
import { affectedIn, type Problem, type Scene, standingIn } from './scene.ts';
import { Stage } from './stage.ts';
import { mayLockOut, whyUntried } from './untried.ts';

/** Repairs that were tried together and did no harm. */
export interface Plan extends Work {
  forecasts: Forecast[];
  withheld: Withheld[];
  /** The hash that each file of the tried hooks had on disk. The trial says nothing of other content. */
  triedWith: Map<string, string | null>;
}

/** Which findings to mend. The errors that come to light behind them are mended too. */
export type Wanted = (problem: Problem) => boolean;

interface Wishes {
  wanted: Wanted;
  /** Also takes repairs that could not be tried, if reading finds nothing against them. */
  untried: boolean;
}

/** The search for one project's repairs. */
interface Search extends Wishes {
  db: Db;
  stage: Stage;
}

type Step = Proposal & { kind: string };

/** `steps` lead to `scene`. */
interface Chain {
  steps: Step[];
  scene: Scene;
}

const LONGEST_CHAIN = 6;

/** Works out and tries every repair, each on top of those before it, until none is left. Writes nothing. */
export async function planRepairs(
  workbench: Workbench,
  launches: Launch[],
  { wanted = () => true, untried = false }: Partial<Wishes> = {},
): Promise<Plan> {
  const plan: Plan = { repairs: [], changes: [], subjects: [], forecasts: [], withheld: [], triedWith: new Map() };
  let draft: Draft = new Map();
  for (const launch of launches) {
    const stage = new Stage(workbench, launch);
    const start = stage.open(draft);
    const end = await mend({ db: workbench.db, stage, wanted, untried }, start, plan);
    record(plan, start, end);
    draft = end.draft;
  }
  return { ...plan, changes: [...draft.values()] };
}

/** Every repair that suggests itself in a scene, in the order to try them. */
export async function proposalsIn(scene: Scene, db: Db): Promise<Step[]> {
  const steps: Step[] = [];
  for (const { id, propose } of KINDS)
    for (const proposal of await propose(scene, db)) steps.push({ ...proposal, kind: id });
  return steps;
}

async function mend(search: Search, start: Scene, plan: Plan): Promise<Scene> {
  const { db, stage, wanted } = search;
  const attempted = new Map<string, Withheld | null>();
  const warmed = new Set<string>();
  for (let scene = start; ; ) {
    const touched = new Set(affectedIn(start, scene).map(({ id }) => id));
    const isWanted = (problem: Problem): boolean =>
      wanted(problem) || (problem.finding.severity === 'error' && touched.has(problem.standing?.id ?? ''));
    const proposals = (await proposalsIn(scene, db)).filter(({ answers }) => answers.some(isWanted));
    const open = proposals.filter((proposal) => !attempted.has(keyOf(proposal)));
    const [step] = open;
    if (!step) {
      plan.withheld.push(...[...new Set(proposals.map(keyOf))].flatMap((key) => attempted.get(key) ?? []));
      return scene;
    }
    if (!warmed.has(step.kind)) await warmUp(stage, scene, open, step.kind);
    warmed.add(step.kind);

    const outcome = await attempt(search, scene, step);
    attempted.set(keyOf(step), 'reason' in outcome ? outcome : null);
    if ('reason' in outcome) continue;
    plan.repairs.push(...repairsOf(outcome, scene));
    scene = outcome.scene;
  }
}

/** A repair is worth another try once one of its hooks has changed. */
function keyOf({ title, answers }: Step): string {
  return JSON.stringify([
    title,
    answers.map(({ standing, finding }) => [standing?.id, standing?.fingerprint, finding.cause]),
  ]);
}

/** Repairs of one kind mostly concern different hooks, so their probes run side by side. The stage keeps the results. */
async function warmUp(stage: Stage, scene: Scene, steps: Step[], kind: string): Promise<void> {
  const alike = steps.filter((step) => step.kind === kind && !step.obstacle);
  const firstChoices = alike.filter((step, index) => step.answers[0] !== alike[index - 1]?.answers[0]);
  await Promise.allSettled(firstChoices.map(async ({ edits }) => stage.tryOut(scene, withEdits(scene.draft, edits))));
}

/** Tries a repair. While that leaves a hook worse off, adds that hook's next repair: it may need several to work. */
async function attempt({ db, stage, untried }: Search, start: Scene, first: Step): Promise<Chain | Withheld> {
  const withheld = (reason: string): Withheld => ({ title: first.title, reason, files: [] });
  if (first.obstacle) return withheld(first.obstacle);
  const chain: Chain = { steps: [], scene: start };
  try {
    for (let step = first; ; ) {
      const draft = withEdits(chain.scene.draft, step.edits);
      chain.scene = await stage.tryOut(chain.scene, draft);
      chain.steps.push(step);
      const objection =
        objectionTo(start, chain.scene) ?? chain.steps.map(({ demand }) => demand?.(chain.scene)).find(Boolean);
      if (!objection) break;
      const next = (await proposalsIn(chain.scene, db)).find(
        ({ title, answers, obstacle }) =>
          !obstacle &&
          !chain.steps.some((taken) => taken.title === title) &&
          answers.some(
            ({ standing, finding }) => standing?.id === objection.id && !finding.rule.startsWith('on-failure'),
          ),
      );
      if (!next || chain.steps.length >= LONGEST_CHAIN) return withheld(objection.reason);
      step = next;
    }
  } catch (error) {
    if (error instanceof Refusal) return withheld(error.message);
    throw error;
  }
  const changes = changesSince(start.draft, chain.scene.draft);
  if (changes.length === 0) return withheld('It would change nothing, so the cause lies elsewhere.');
  const leftToUser =
    changes.map(({ path }) => whyNotOurs(path, start)).find(Boolean) ??
    (untried ? null : whyUnproven(start, chain.scene));
  return leftToUser ? { ...withheld(leftToUser), files: changes.map(diffOf) } : chain;
}

function whyUnproven(before: Scene, after: Scene): string | null {
  const hook = affectedIn(before, after).find((standing) => mayLockOut(standing, standingIn(before, standing.id)));
  if (!hook) return null;
  return (
    `${hook.name} could not be tried, so nothing shows that it would let harmless calls through. ${whyUntried(hook)} ` +
    'If you know that it does, `guardwatch fix --untried` makes this change.'
  );
}

function repairsOf({ steps, scene }: Chain, before: Scene): Repair[] {
  const { project } = scene.inventory.setup.launch;
  const untried = affectedIn(before, scene).flatMap((standing) => {
    const why = whyUntried(standing);
    return why ? `${standing.name} was only read, not run. ${why}` : [];
  });
  return steps.map(({ kind, title, answers, note }, index) => ({
    kind,
    title,
    answers: answers.map(({ standing, finding: { rule, causeId } }) => ({
      project,
      guardId: standing?.id ?? null,
      rule,
      causeId,
    })),
    notes: [...(note ? [note] : []), ...(index === steps.length - 1 ? untried : [])],
  }));
}

function record(plan: Plan, start: Scene, end: Scene): void {
  const { project } = start.inventory.setup.launch;
  plan.subjects.push({ project, guardId: null });
  for (const { id, name, detail, anatomy } of affectedIn(start, end)) {
    plan.subjects.push({ project, guardId: id });
    for (const { path } of anatomy.files) plan.triedWith.set(path, readHookFile(path).hash);
    const before = standingIn(start, id)?.detail.state ?? 'unguarded';
    if (detail.role === 'guard') plan.forecasts.push({ id, name, before, after: detail.state });
  }
}
