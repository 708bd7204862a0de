import { availableParallelism } from 'node:os';
import Queue from 'p-queue';
import type { Launch } from '../claude/types.ts';
import { blocksOnFailure } from '../claude/verdict.ts';
import { whyNeverProbed, withAccess } from '../guards/access.ts';
import { assessProject } from '../guards/assess-project.ts';
import { currentEvidence } from '../guards/examine.ts';
import { expectationsFor, takeInventory } from '../guards/inventory.ts';
import type { Assessment, Inventory, Subject, Workbench } from '../guards/types.ts';
import { readHookFile, sha256 } from '../probe/anatomy/read-file.ts';
import { copyWith, type Prober } from '../probe/ask.ts';
import { blankEvidence, type Evidence } from '../probe/evidence.ts';
import { circumstancesOf, contentHashOf } from '../probe/memory.ts';
import { probeGuard } from '../probe/probe-guard.ts';
import { proofsOf, sandboxInterference } from '../probe/proof.ts';
import { readAllowance } from '../store/allowances.ts';
import type { Db } from '../store/database.ts';
import { readMemory } from '../store/guards.ts';
import { type Draft, draftedFile } from './draft.ts';
import { findStumble } from './everyday-calls.ts';
import { composeScene, type Observation, type Scene, standingIn } from './scene.ts';

const MOST_PROBES_AT_ONCE = 4;

/** How a project stands by the evidence that is stored. Runs nothing. */
export function storedScene(db: Db, inventory: Inventory, assessment: Assessment, draft: Draft = new Map()): Scene {
  const observations = inventory.subjects.map((subject) => ({
    evidence: currentEvidence(db, subject, Date.now()),
    stumble: null,
  }));
  return composeScene(draft, inventory, observations, assessment);
}

/** Where drafts are tried on one project. It stores nothing, and probes no hook twice in the same form. */
export class Stage {
  readonly #workbench: Workbench;
  readonly #launch: Launch;
  readonly #onDisk: Inventory;
  readonly #observed = new Map<string, Promise<Observation>>();
  readonly #queue = new Queue({ concurrency: Math.min(availableParallelism(), MOST_PROBES_AT_ONCE) });

  constructor(workbench: Workbench, launch: Launch) {
    this.#workbench = workbench;
    this.#launch = launch;
    this.#onDisk = takeInventory(workbench.db, launch);
  }

  /** The scene to start from. `draft` holds what has been decided for other projects. */
  open(draft: Draft): Scene {
    const { db } = this.#workbench;
    const inventory = draft.size > 0 ? this.#suppose(draft, this.#onDisk) : this.#onDisk;
    return storedScene(db, inventory, assessProject(db, inventory), draft);
  }

  /** Probes every hook that would run differently under the draft than it does in `from`. */
  async tryOut(from: Scene, draft: Draft): Promise<Scene> {
    const inventory = this.#suppose(draft, from.inventory);
    const pending = inventory.subjects.map((subject) => {
      const before = standingIn(from, subject.id);
      if (before?.fingerprint === subject.fingerprint) return { evidence: before.evidence, stumble: before.stumble };
      const key = subject.id + subject.fingerprint;
      const observation =
        this.#observed.get(key) ?? this.#queue.add(() => this.#observe(subject, inventory, draft, from));
      this.#observed.set(key, observation);
      return observation;
    });
    const observations = await Promise.all(pending);
    const tried = new Map<string, Evidence>();
    for (const [index, { id }] of inventory.subjects.entries()) {
      const evidence = observations[index]?.evidence;
      if (evidence) tried.set(id, evidence);
    }
    return composeScene(draft, inventory, observations, assessProject(this.#workbench.db, inventory, { tried }));
  }

  /** The loader knows files by the names that it looks for, which may be links to those in the draft. */
  #suppose(draft: Draft, { setup }: Inventory): Inventory {
    const overrides = new Map<string, Buffer>();
    for (const path of [...setup.consulted, ...draft.keys()]) {
      const file = draftedFile(draft, path);
      if (file) overrides.set(path, file.bytes);
    }
    const read: typeof readHookFile = (path) => {
      const [onDisk, file] = [readHookFile(path), draftedFile(draft, path)];
      if (!file) return onDisk;
      const executable = onDisk.executable || (file.mode & 0o100) !== 0;
      return { ...onDisk, executable, hash: sha256(file.bytes), text: onDisk.text && file.bytes.toString() };
    };
    return takeInventory(this.#workbench.db, this.#launch, { overrides, read });
  }

  /** Leave to run a hook without a sandbox covers the same scripts under a mended command, mode or line ends. */
  #asAllowed(subject: Subject): Subject {
    const current = this.#onDisk.subjects.find(({ id }) => id === subject.id);
    if (!current) return subject;
    const paths = ({ anatomy }: Subject): string => anatomy.files.map(({ path }) => path).join('\n');
    const restored = contentHashOf({ hook: current.hook, anatomy: subject.anatomy });
    const allowed = [restored, ...(paths(current) === paths(subject) ? [current.contentHash] : [])].find((hash) =>
      readAllowance(this.#workbench.db, subject.id, hash),
    );
    return allowed ? { ...subject, contentHash: allowed } : subject;
  }

  async #observe(subject: Subject, { expectations }: Inventory, draft: Draft, from: Scene): Promise<Observation> {
    if (whyNeverProbed(subject)) return { evidence: null, stumble: null };
    const untried = (obstacle: string): Observation => ({
      evidence: { ...blankEvidence(circumstancesOf(subject), Date.now()), obstacle },
      stumble: null,
    });
    const before = standingIn(from, subject.id);
    const denied = before ? proofsOf(before, before.evidence).map(({ call }) => call) : [];
    const memory = { ...readMemory(this.#workbench.db, subject.id), offered: denied };
    const knowledge = { memory, expectations: expectationsFor(subject, expectations, memory.expected) };

    return withAccess(this.#workbench, [this.#asAllowed(subject)], async ([access = { obstacle: '' }]) => {
      if ('obstacle' in access) return untried(access.obstacle);
      const prober = await inScratchCopy(access, draft);
      if (!prober) return untried('No scratch copy of its files could be made.');
      const evidence = await probeGuard(prober, knowledge);
      const interference =
        proofsOf(subject, evidence).length > 0 ? null : sandboxInterference(subject, evidence.trials);
      if (interference && prober.session && prober.session.kind !== 'none') return untried(interference);
      const isClosed = blocksOnFailure(subject.hook, this.#launch.version);
      return { evidence, stumble: isClosed ? await findStumble(prober, evidence) : null };
    });
  }
}

/** The prober itself if the draft changes none of the hook's files. */
async function inScratchCopy(prober: Prober, draft: Draft): Promise<Prober | null> {
  const files = prober.target.anatomy.files.flatMap(({ path, text, executable }) =>
    draftedFile(draft, path) ? [{ path, executable, ...(text && { text }) }] : [],
  );
  if (files.length === 0) return prober;
  const copy = await copyWith(prober, files);
  return copy && { ...prober, base: { copy, files } };
}
