import { dirname, join, relative } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { readHookFile } from '../probe/anatomy/read-file.ts';
import { isWithin } from '../probe/paths.ts';
import type { Db } from '../store/database.ts';
import { landmarkTable, moveTable, type StoredMove } from '../store/landmarks.ts';
import type { Saved, SavedMap } from '../store/saved-map.ts';
import { Pins } from './pins.ts';
import { foldersNear } from './search.ts';
import { visitInSlices } from './slices.ts';
import { entryAt, identityOf, isMissing, type Step, type Trail } from './trail.ts';

/** What a project knew of its files, to recognise a copy of a folder by. */
export interface Clues {
  project: string;
  files: { realPath: string; hash: string }[];
}

const SEARCHED_AT_ONCE = 500;
/** A checkout deletes first and creates afterwards. */
const SEARCH_AGAIN_AFTER_MS = 200;

/** Remembers the folders on the way to guards' files, so that it can tell which one has gone, and where to. */
export class Landmarks {
  readonly tables: Saved[];
  readonly #home: string;
  readonly #pins: Pins;
  readonly #identities: SavedMap<string>;
  readonly #moves: SavedMap<StoredMove>;
  readonly #searching = new Set<StoredMove>();
  readonly #onSearchEnd: (from: string) => void;

  constructor(db: Db, home: string, onSearchEnd: (from: string) => void) {
    this.#home = home;
    this.#pins = new Pins(home);
    this.#identities = landmarkTable(db);
    this.#moves = moveTable(db);
    this.tables = [this.#identities, this.#moves];
    this.#onSearchEnd = onSearchEnd;
  }

  /** Remembers the folders that a trail passes. Ask `moveBehind` first: this forgets what they replaced. */
  note({ steps }: Trail): void {
    for (const { path, entry, onTheWay } of steps) {
      if (!onTheWay || !entry.stats || entry.stats.isFile()) continue;
      const identity = identityOf(entry);
      this.#pins.pin(path, identity);
      this.#identities.set(path, identity);
    }
  }

  /** The move that explains why a trail breaks off, if a folder's going is the reason. */
  moveBehind(trail: Trail, clues: Clues | null): StoredMove | null {
    if (!isMissing(trail.end)) return null;
    const folders = trail.steps.filter((step) => step.onTheWay);
    const gone = folders.find((step) => isMissing(step.entry));
    // Another folder has taken its place, and the file is in the old one.
    for (const step of folders.filter((step) => step !== gone)) {
      const move = this.#moveOf(step, null);
      if (move?.to && entryAt(join(move.to, relative(move.from, trail.realPath))).stats) return this.#keep(move);
    }
    const move = gone && this.#moveOf(gone, clues);
    if (!move) return null;
    if (move.to === null && move !== this.#moves.get(move.from)) void this.#searchLater(move, clues);
    return this.#keep(move);
  }

  /** Where a folder is now, if that can be told without a search. */
  whereIs(path: string): string | null {
    return this.#pins.whereIs(this.#identities.get(path) ?? '') ?? null;
  }

  isSearchingFor(move: StoredMove): boolean {
    return this.#searching.has(move);
  }

  keepMoves(standing: Set<string>): void {
    for (const [from, move] of this.#moves) {
      if (standing.has(from) || (this.#searching.has(move) && isMissing(entryAt(from)))) continue;
      this.#moves.delete(from);
    }
  }

  keepLandmarks(paths: Set<string>): void {
    for (const path of this.#identities.keys()) {
      if (paths.has(path) || [...this.#moves.keys()].some((from) => isWithin(path, from))) continue;
      this.#identities.delete(path);
    }
    const moved = [...this.#moves.values()].map((move) => move.identity);
    this.#pins.keepOnly(new Set([...this.#identities.values(), ...moved]));
  }

  close(): void {
    this.#searching.clear();
    this.#pins.keepOnly(new Set());
  }

  #keep(move: StoredMove): StoredMove {
    this.#moves.set(move.from, move);
    return move;
  }

  /** Null if the folder at this step is the one that belongs there, or none was ever seen. */
  #moveOf({ path, entry }: Step, clues: Clues | null): StoredMove | null {
    const known = this.#moves.get(path);
    const identity = known?.identity ?? this.#identities.get(path);
    if (!identity || identity === identityOf(entry)) return null;
    if (known && this.#stillHolds(known)) return known;
    const move: StoredMove = { from: path, identity, to: null, probable: false, at: known?.at ?? Date.now() };
    move.to = this.#pins.whereIs(identity) ?? null;
    if (move.to !== null) return move;
    let searched = 0;
    for (const folder of this.#candidates(move, clues)) {
      if (this.#recognise(move, folder, clues) || ++searched >= SEARCHED_AT_ONCE) break;
    }
    return move;
  }

  #stillHolds({ to, probable, identity }: StoredMove): boolean {
    if (to === null) return true;
    return probable ? entryAt(to).stats !== undefined : identityOf(entryAt(to)) === identity;
  }

  #candidates(move: StoredMove, clues: Clues | null): Iterable<string> {
    if (this.#pins.whereIs(move.identity) !== null) return foldersNear(move.from, this.#home);
    // It is known to be deleted, so only a copy can be found.
    return clues ? foldersNear(move.from, areaOfCopies(move.from, clues)) : [];
  }

  /** Fills in `move.to`. True once it is certain. */
  #recognise(move: StoredMove, folder: string, clues: Clues | null): boolean {
    const entry = entryAt(folder);
    // On a disk that keeps no birth times, the same inode may be any new folder.
    if (entry.stats?.birthtimeMs && identityOf(entry) === move.identity) {
      Object.assign(move, { to: folder, probable: false });
      return true;
    }
    if (move.to === null && clues && !this.#identities.has(folder) && isCopy(folder, move.from, clues)) {
      Object.assign(move, { to: folder, probable: true });
    }
    return false;
  }

  async #searchLater(move: StoredMove, clues: Clues | null): Promise<void> {
    const found = { ...move };
    this.#searching.add(move);
    await sleep(SEARCH_AGAIN_AFTER_MS);
    const isOver = (folder: string): boolean => !this.#searching.has(move) || this.#recognise(found, folder, clues);
    await visitInSlices(this.#candidates(move, clues), isOver);
    if (!this.#searching.delete(move)) return;
    if (this.#moves.get(move.from) === move) this.#keep(found);
    this.#onSearchEnd(move.from);
  }
}

/** Scripts are copied from project to project, so a match counts only nearby. */
function areaOfCopies(original: string, { project }: Clues): string {
  return isWithin(dirname(original), project) ? project : dirname(original);
}

/** Another checkout, such as a worktree, has the same scripts without being where they went. */
function isCopy(folder: string, original: string, clues: Clues): boolean {
  const area = areaOfCopies(original, clues);
  const held = clues.files.filter(({ realPath }) => isWithin(realPath, original));
  if (held.length === 0 || !isWithin(folder, area)) return false;
  const same = held.every(
    ({ realPath, hash }) => readHookFile(join(folder, relative(original, realPath))).hash === hash,
  );
  for (let above = dirname(folder); same && above !== area; above = dirname(above)) {
    if (entryAt(join(above, '.git')).stats) return false;
  }
  return same;
}
