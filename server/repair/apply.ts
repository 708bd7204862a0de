import { chmodSync, mkdirSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { errorMessage } from '../../shared/wording.ts';
import { readHookFile } from '../probe/anatomy/read-file.ts';
import type { Db } from '../store/database.ts';
import { addMarker } from '../store/history.ts';
import { type FileState, markUndone, removeRun, type StoredRun, saveRun, type Work } from '../store/repairs.ts';
import { Refusal, readFileState, resolveLinks, sameState } from './draft.ts';
import type { Plan } from './plan.ts';

interface Write {
  path: string;
  from: FileState | null;
  to: FileState | null;
}

/** Writes all of a plan or none of it. With `earlier`, the two become one run. */
export function applyPlan(db: Db, plan: Plan, earlier?: StoredRun): StoredRun {
  const changed =
    plan.changes.find(({ path, before }) => !holds(path, before))?.path ??
    [...plan.triedWith].find(([path, hash]) => readHookFile(path).hash !== hash)?.[0];
  if (changed) throw new Refusal(`${changed} has changed since the repair was worked out, so nothing was written.`);

  // The originals are stored first, so that a crash between two files can still be undone.
  const run = saveRun(db, earlier ? [earlier, plan] : [plan], Date.now());
  try {
    writeAll(plan.changes.map(({ path, before, after }) => ({ path, from: before, to: after })));
  } catch (error) {
    removeRun(db, run.id);
    throw error;
  }
  if (earlier) removeRun(db, earlier.id);
  mark(db, plan, run.at, 'Repaired');
  return run;
}

/** Puts back every file of a run, or none if one has changed since. */
export function undoRun(db: Db, run: StoredRun): StoredRun {
  if (run.undoneAt !== null) throw new Refusal('This repair has already been undone.');
  const pending = run.changes.filter(({ path, before }) => !holds(path, before));
  const changed = pending.find(({ path, after }) => !holds(path, after));
  if (changed)
    throw new Refusal(
      `${changed.path} has changed since the repair, and undoing it would lose that. Nothing was undone.`,
    );
  writeAll(pending.map(({ path, before, after }) => ({ path, from: after, to: before })));
  const at = Date.now();
  markUndone(db, run.id, at);
  mark(db, run, at, 'Repair undone');
  return { ...run, undoneAt: at };
}

function holds(path: string, state: FileState | null): boolean {
  return resolveLinks(path) === path && sameState(readFileState(path), state);
}

/** Scripts go first, so that Claude Code never reads settings that are ahead of them. Taken back if one fails. */
function writeAll(writes: Write[]): void {
  const isSettings = ({ path }: Write): number => Number(path.endsWith('.json'));
  const done: Write[] = [];
  for (const next of writes.toSorted((a, b) => isSettings(a) - isSettings(b))) {
    try {
      write(next);
      done.unshift(next);
    } catch (error) {
      for (const { path, from, to } of done) write({ path, from: to, to: from });
      throw new Refusal(`${next.path} could not be written, so nothing was changed: ${errorMessage(error)}`);
    }
  }
}

function write({ path, from, to }: Write): void {
  if (!to) rmSync(path);
  else if (from?.bytes.equals(to.bytes)) chmodSync(path, to.mode);
  else {
    mkdirSync(dirname(path), { recursive: true });
    writeFileAtomic.sync(path, to.bytes, { mode: to.mode });
  }
}

function mark(db: Db, { repairs, subjects }: Work, at: number, what: string): void {
  for (const { guardId } of subjects) {
    if (guardId === null) continue;
    const own = repairs.filter(({ answers }) => answers.some((answer) => answer.guardId === guardId));
    const titles = (own.length > 0 ? own : repairs).map(({ title }) => title);
    addMarker(db, guardId, { at, kind: 'repair', label: `${what}: ${titles.join('; ')}` });
  }
}
