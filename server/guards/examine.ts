import { dirname } from 'node:path';
import { statOf } from '../claude/disk.ts';
import { foldersUpFrom } from '../claude/repository.ts';
import { dissect } from '../probe/anatomy/anatomy.ts';
import type { Prober } from '../probe/ask.ts';
import { blankEvidence, type Evidence } from '../probe/evidence.ts';
import { whyUnreachable } from '../probe/http.ts';
import { answersAsBefore } from '../probe/light-probe.ts';
import { circumstancesOf, contentHashOf, remember, sameCircumstances } from '../probe/memory.ts';
import { type Knowledge, probeGuard } from '../probe/probe-guard.ts';
import { proofsOf, sandboxInterference } from '../probe/proof.ts';
import { canServeTwins, probeLikeTwin } from '../probe/twins.ts';
import { readAllowance } from '../store/allowances.ts';
import type { Db } from '../store/database.ts';
import { readEvidence, saveEvidence, tracedPaths } from '../store/evidence.ts';
import { changeMemory, readMemory } from '../store/guards.ts';
import { readSearch, saveSearch } from '../store/searches.ts';
import { whyNeverProbed, withAccess } from './access.ts';
import { EVIDENCE_LASTS } from './assess.ts';
import { expectationsFor } from './inventory.ts';
import { ifStillTrue, withFileStamps } from './traced.ts';
import type { Inventory, Subject, Workbench } from './types.ts';

/** `request` always searches in full. `check` does so only if a light probe leaves a doubt. */
export type Occasion = 'change' | 'timer' | 'check' | 'request';

const ATTEMPTS_WHILE_FILES_MOVE = 3;

/** Sandboxed evidence that has aged counts as none, so that the guard is probed at once. */
export function currentEvidence(db: Db, { id, fingerprint }: Subject, now: number): Evidence | null {
  const evidence = ifStillTrue(readEvidence(db, id, fingerprint));
  const isOnTimer = evidence?.sandbox !== null && evidence?.sandbox !== 'none';
  return evidence && isOnTimer && now - evidence.at > EVIDENCE_LASTS ? null : evidence;
}

/** Probes a hook and stores the evidence. The time taken stands in for the processor time, which it bounds. */
export async function examine(
  workbench: Workbench,
  inventory: Inventory,
  subject: Subject,
  occasion: Occasion,
  onProgress?: () => void,
): Promise<{ cpuMs: number }> {
  const [started, startedAt] = [performance.now(), Date.now()];
  const { db } = workbench;
  for (let attempt = 1; attempt <= ATTEMPTS_WHILE_FILES_MOVE && whyNeverProbed(subject) === null; attempt++) {
    const files = [
      ...subject.anatomy.files.map(({ path }) => path),
      ...tracedPaths(db, subject.id, subject.fingerprint),
    ];
    const touchedBefore = touchTimes(files, subject);
    // The guard's files may have been edited, or moved away and back, while it ran.
    const isUndisturbed = (): boolean => touchTimes(files, subject) === touchedBefore;
    if (!isAsInventoried(subject)) break;
    const memory = readMemory(db, subject.id);
    const knowledge = { memory, expectations: expectationsFor(subject, inventory.expectations, memory.expected) };
    const evidence = await gather(workbench, subject, occasion, knowledge, (early) => {
      if (!isUndisturbed()) return;
      saveEvidence(db, subject.id, subject.fingerprint, early);
      onProgress?.();
    });
    if (!isUndisturbed() && !(attempt === ATTEMPTS_WHILE_FILES_MOVE && isAsInventoried(subject))) continue;
    if (evidence) {
      db.transaction(() => {
        saveEvidence(db, subject.id, subject.fingerprint, evidence);
        changeMemory(db, subject.id, (latest) => remember(latest, evidence, subject, memory.offered));
        const isFirstHand = evidence.searchedAt >= startedAt;
        if (subject.likeness && isFirstHand && canServeTwins(evidence, memory))
          saveSearch(db, subject.likeness, evidence, startedAt - EVIDENCE_LASTS);
      });
    }
    break;
  }
  return { cpuMs: performance.now() - started };
}

/** New evidence, or null if the old should stand. */
function gather(
  workbench: Workbench,
  subject: Subject,
  occasion: Occasion,
  knowledge: Knowledge,
  onEarly: (evidence: Evidence) => void,
): Promise<Evidence | null> {
  const stored = readEvidence(workbench.db, subject.id, subject.fingerprint);
  const previous = stored?.finished && !stored.obstacle ? ifStillTrue(stored) : null;
  const blank = (obstacle: string | null): Evidence => ({
    ...blankEvidence(circumstancesOf(subject), Date.now()),
    obstacle,
  });
  const isAsked = occasion === 'check' || occasion === 'request';

  return withAccess(workbench, [subject], async ([access = { obstacle: '' }]) => {
    if ('obstacle' in access) return blank(access.obstacle);
    if (subject.hook.type === 'http') {
      const unreachable = await whyUnreachable(subject.hook.command);
      if (isAsked && !unreachable) return probeGuard(access, knowledge);
      return {
        ...(previous ??
          blank('An HTTP guard is sent calls only when you ask. Press "Probe again", or run `guardwatch check`.')),
        unreachable,
      };
    }
    const isBare = access.session?.kind === 'none';
    if (isBare && !isAsked && previous && !readAllowance(workbench.db, subject.id, subject.contentHash)?.onTimer)
      return null;

    const light =
      occasion !== 'request' && (await probeLightly(workbench.db, access, subject, previous, occasion, knowledge));
    if (light) return light;
    const traced = (found: Evidence): Evidence => withFileStamps(subject, found, stored);
    const evidence = await probeGuard(access, knowledge, (early) => onEarly(traced(early)));
    const interference =
      isBare || proofsOf(subject, evidence).length > 0 ? null : sandboxInterference(subject, evidence.trials);
    return interference ? { ...blank(interference), sandbox: evidence.sandbox } : traced(evidence);
  });
}

/** The last day's search, its own or a twin's, renewed by a light probe. Null if it takes a full one. */
async function probeLightly(
  db: Db,
  prober: Prober,
  { likeness }: Subject,
  previous: Evidence | null,
  occasion: Occasion,
  { memory }: Knowledge,
): Promise<Evidence | null> {
  const since = Date.now() - EVIDENCE_LASTS;
  if (!previous || previous.searchedAt < since) {
    const twin = likeness === null ? null : ifStillTrue(readSearch(db, likeness, since));
    return twin && probeLikeTwin(prober, twin, memory);
  }
  const hasFaults =
    previous.experiment !== null || previous.misses.some(({ kind }) => !/rephrasing|look-alike|sibling/.test(kind));
  const isUnchanged =
    sameCircumstances(previous.circumstances, circumstancesOf(prober.target)) &&
    previous.sandbox === prober.session?.kind;
  if (memory.offered.length > 0 || !isUnchanged || (occasion === 'check' && hasFaults)) return null;
  const trials = await answersAsBefore(prober, previous);
  return trials && { ...previous, trials, at: Date.now() };
}

function isAsInventoried({ hook, setup, contentHash }: Subject): boolean {
  return contentHashOf({ hook, anatomy: dissect(hook, setup) }) === contentHash;
}

/** Renaming a folder touches it, so the folders between the files and the project count too. */
function touchTimes(files: string[], { setup }: Subject): string {
  const { project, machine } = setup.launch;
  const shared = new Set([project, machine.configDir].flatMap(foldersUpFrom));
  const paths = files.flatMap((path) => [
    path,
    ...foldersUpFrom(dirname(path)).filter((folder) => !shared.has(folder)),
  ]);
  return paths.map((path) => statOf(path)?.ctimeMs).join();
}
