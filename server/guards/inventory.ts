import { basename, dirname } from 'node:path';
import { version } from '../../package.json';
import { statOf } from '../claude/disk.ts';
import { loadSetup } from '../claude/load.ts';
import { effectiveHook } from '../claude/select.ts';
import type { FileOverrides, Launch } from '../claude/types.ts';
import { blocksOnFailure } from '../claude/verdict.ts';
import { commandLineOf, dissect, scriptsOf, sourceOf } from '../probe/anatomy/anatomy.ts';
import { type readHookFile, sha256 } from '../probe/anatomy/read-file.ts';
import { reaches } from '../probe/canaries/coverage.ts';
import { circumstancesOf, contentHashOf, headFile, readsBranch } from '../probe/memory.ts';
import { environmentOf } from '../probe/needs.ts';
import { refusalToStart } from '../probe/prediction.ts';
import type { Knowledge } from '../probe/probe-guard.ts';
import { isAlikeEverywhere } from '../probe/twins.ts';
import type { Expectation, Target } from '../probe/types.ts';
import { readAllowance } from '../store/allowances.ts';
import { type Db, storageTrouble } from '../store/database.ts';
import { guardName, guardsOfProject, readMemory, type StoredGuard, saveGuard, type Traits } from '../store/guards.ts';
import { eventOf, expectationFiles, readExpectations } from './expectations.ts';
import { type Appearance, recognise } from './identity.ts';
import { nameOf } from './naming.ts';
import { isOpaque, writtenSign } from './role.ts';
import type { Inventory, Subject } from './types.ts';

/** Variables that differ between two shells without meaning anything to a guard. */
const INCIDENTAL_VARIABLES = /^(_|PWD|OLDPWD|SHLVL|TERM\w*|COLUMNS|LINES)$/;

/** Files as they would be after a repair. An inventory of them stores nothing. */
interface Supposition {
  overrides: FileOverrides;
  read: typeof readHookFile;
}

/** Reads a project's hooks and their files, and gives each hook its lasting id. Runs nothing. */
export function takeInventory(db: Db, launch: Launch, supposed?: Supposition): Inventory {
  const setup = loadSetup(launch, supposed?.overrides);
  const written = readExpectations(launch);
  const targets = setup.hooks.map(
    (hook): Target => ({ hook: effectiveHook(setup, hook), setup, anatomy: dissect(hook, setup, supposed?.read) }),
  );
  const { current, all } = identify(db, launch.project, targets, !supposed);
  const subjects = targets.map((target, index): Subject => {
    const { id, name, traits } = current[index] as StoredGuard;
    const contentHash = contentHashOf(target);
    const asked = [
      expectationsFor(target, written.expectations, readMemory(db, id).expected),
      readAllowance(db, id, contentHash) !== null,
    ];
    const likeness = likenessOf(target, asked);
    return {
      ...target,
      id,
      name,
      contentHash,
      fingerprint: sha256(likeness + launch.project),
      likeness: isAlikeEverywhere(target) ? likeness : null,
      changedAt: traits.changedAt,
      wasHelper: traits.wasHelper,
    };
  });
  const used = subjects.flatMap(({ anatomy }) => [...anatomy.files.map(({ path }) => path), ...anatomy.folders]);
  const head = subjects.some(readsBranch) ? (headFile(launch.project) ?? []) : [];
  return {
    setup,
    subjects,
    ...written,
    hookFiles: new Set(all.map(({ traits }) => traits.file)),
    watchPaths: [...new Set([setup.consulted, expectationFiles(launch), used, head].flat())],
  };
}

/** The project's expectations that reach this hook, and what the user said on its own page. */
export function expectationsFor(
  target: Target,
  expectations: Expectation[],
  expected: Expectation['call'][],
): Knowledge['expectations'] {
  const { event } = target.hook;
  return [...expectations, ...expected.map((call) => ({ kind: 'must-deny' as const, call }))]
    .filter(
      ({ call }) => eventOf(call) === (event === 'PermissionRequest' ? 'PreToolUse' : event) && reaches(target, call),
    )
    .map(({ kind, call }) => ({ kind, call }));
}

function identify(
  db: Db,
  project: string,
  targets: Target[],
  store: boolean,
): { current: StoredGuard[]; all: StoredGuard[] } {
  const now = Date.now();
  const stored = guardsOfProject(db, project);
  const matches = recognise(stored, targets.map(appearanceOf), now);
  const taken = new Set<string>();
  const current = targets.map((target, index): StoredGuard => {
    const name = nameOf(target);
    const match = matches[index];
    return {
      id: match?.id ?? freshId(db, taken, [project, target.hook.event, name]),
      name,
      traits: traitsOf(target, name, match?.traits),
    };
  });
  const gone = stored
    .filter((guard) => !matches.includes(guard))
    .map((guard) => ({ ...guard, traits: { ...guard.traits, goneAt: guard.traits.goneAt ?? now } }));
  const known = new Set(stored.map((guard) => JSON.stringify(guard)));
  const changed = [...current, ...gone].filter((guard) => !known.has(JSON.stringify(guard)));
  if (store && changed.length > 0) saveAll(db, project, changed);
  return { current, all: [...current, ...gone] };
}

/** A full disk must not hide a broken guard. Ids are derived, so they come out the same next time. */
function saveAll(db: Db, project: string, guards: StoredGuard[]): void {
  try {
    db.transaction(() => {
      for (const guard of guards) saveGuard(db, project, guard);
    });
  } catch (error) {
    if (!storageTrouble(error)) throw error;
  }
}

/** Derived, not random, so that a new data folder gives the same hooks the same ids. */
function freshId(db: Db, taken: Set<string>, seed: string[]): string {
  for (let attempt = 0; ; attempt++) {
    const id = sha256(JSON.stringify([...seed, attempt])).slice(0, 12);
    if (taken.has(id) || guardName(db, id) !== undefined) continue;
    taken.add(id);
    return id;
  }
}

function appearanceOf(target: Target): Appearance {
  const { hook } = target;
  const script = scriptsOf(target).at(-1);
  return {
    event: hook.event,
    owner: hook.source.name ?? '',
    file: hook.source.file,
    position: hook.path.join('/'),
    selector: JSON.stringify([hook.matcher, hook.condition]),
    commandHash: sha256(commandLineOf(hook)),
    scriptName: script ? basename(script.path) : null,
    scriptHash: script?.hash ?? null,
  };
}

function traitsOf(target: Target, name: string, before: Traits | undefined): Traits {
  const appearance = appearanceOf(target);
  const revision = sha256(JSON.stringify([contentHashOf(target), target.hook.entry]));
  const files = target.anatomy.files.map(({ path }) => path);
  // Moving a folder back touches the folder and not the files in it.
  const touched = [target.hook.source.file, ...files, ...(before ? files.map(dirname) : [])];
  const lastTouch = (): number => Math.floor(Math.max(...touched.map((path) => statOf(path)?.ctimeMs ?? 0)));
  return {
    ...appearance,
    scriptHash: appearance.scriptHash ?? (appearance.scriptName && before?.scriptHash) ?? null,
    wasHelper: isOpaque(target) ? (before?.wasHelper ?? false) : writtenSign(target, name) === null,
    revision,
    changedAt: before?.revision === revision ? before.changedAt : lastTouch(),
    goneAt: null,
  };
}

function likenessOf(target: Target, asked: unknown): string {
  const { hook, setup, anatomy } = target;
  const words = new Set(sourceOf(target).match(/\b[A-Z][A-Z\d_]+\b/g));
  const env = Object.entries(environmentOf({ hook, setup })).filter(
    ([name]) => words.has(name) && !INCIDENTAL_VARIABLES.test(name),
  );
  const place = [environmentOf(target).PATH, readsBranch(target) && circumstancesOf(target).branch];
  const howItRuns = [
    hook.event,
    hook.matcher,
    hook.condition,
    hook.timeoutSeconds,
    hook.background,
    hook.entry.headers,
    hook.entry.shell,
  ];
  const whetherItRuns = [hook.notLoaded?.code, refusalToStart(target), blocksOnFailure(hook, setup.launch.version)];
  const parts = [
    anatomy.files.map(({ path }) => path),
    anatomy.programs,
    env.sort(),
    Object.entries(setup.settingsEnv).map(([name, { value }]) => [name, value]),
  ];
  return sha256(JSON.stringify([version, contentHashOf(target), howItRuns, whetherItRuns, parts, place, asked]));
}
