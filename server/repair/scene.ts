import { counts, type Finding, type GuardDetail, isError } from '../../shared/guard.ts';
import { judgeExpectations } from '../guards/expectation-outcomes.ts';
import type { Assessment, Inventory, Subject } from '../guards/types.ts';
import type { Evidence } from '../probe/evidence.ts';
import type { ExpectationOutcome } from '../rules/rule.ts';
import type { Draft } from './draft.ts';

/** What is known of how a hook behaves. */
export interface Observation {
  evidence: Evidence | null;
  /** A harmless call on which it failed when it was tried more widely than a probe does, as a sentence. */
  stumble: string | null;
}

/** A guard or helper in a scene. */
export interface Standing extends Subject, Observation {
  detail: GuardDetail;
}

/** A finding that counts. `standing` is null if it belongs to the project. */
export interface Problem {
  standing: Standing | null;
  finding: Finding;
}

/** How a project would stand if a draft were written. */
export interface Scene {
  draft: Draft;
  inventory: Inventory;
  standings: Standing[];
  problems: Problem[];
  outcomes: ExpectationOutcome[];
}

/** `observations` has one for each of the inventory's subjects. */
export function composeScene(
  draft: Draft,
  inventory: Inventory,
  observations: Observation[],
  { guards, helpers, findings }: Assessment,
): Scene {
  const observed = inventory.subjects.map((subject, index) => ({
    ...subject,
    ...(observations[index] as Observation),
  }));
  const details = new Map([...guards, ...helpers].map((detail) => [detail.id, detail]));
  const standings = observed.map((subject) => ({ ...subject, detail: details.get(subject.id) as GuardDetail }));
  const problems = [
    ...findings.map((finding) => ({ standing: null, finding })),
    ...standings.flatMap((standing) => standing.detail.findings.map((finding) => ({ standing, finding }))),
  ];
  return {
    draft,
    inventory,
    standings,
    problems: problems.filter(({ finding }) => counts(finding)),
    outcomes: judgeExpectations(
      inventory,
      observed.map(({ evidence }) => evidence),
    ),
  };
}

export function standingIn(scene: Scene, id: string): Standing | undefined {
  return scene.standings.find((standing) => standing.id === id);
}

/** The hooks that would run differently in `after`. */
export function affectedIn(before: Scene, after: Scene): Standing[] {
  return after.standings.filter(({ id, fingerprint }) => standingIn(before, id)?.fingerprint !== fingerprint);
}

export function firstError({ detail }: Standing): Finding | undefined {
  return detail.findings.find(isError);
}
