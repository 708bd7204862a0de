import { dirname, join } from 'node:path';
import { MINUTE } from '../../shared/time.ts';
import { stampOf } from './fingerprint.ts';
import { type FolderListener, type Unwatch, watchAncestor, watchHolder } from './folder-watch.ts';
import { type Entry, entryAt, identityOf } from './trail.ts';

/** Stands for every name in a folder. */
export const ANY_NAME = '/';

/** An entry of a folder, and who cares about it. */
export interface Interest<Client> {
  folder: Folder<Client>;
  name: string;
  stamp: string;
  /** Set for a file, which can change without its folder doing so. */
  file: { path: string; changedAt: number } | null;
  clients: Set<Client>;
}

interface Folder<Client> {
  path: string;
  identity: string;
  changedAt: number;
  holder: boolean;
  interests: Map<string, Interest<Client>>;
  unwatch: Unwatch;
  /** When the system refused a watch for lack of room. */
  refusedAt: number | null;
}

const LIMIT_CODES = ['ENOSPC', 'EMFILE', 'ENFILE'];
/** Keeps an idle daemon's cost the same however many projects there are. */
const FOLDERS_A_SWEEP = 100;

/** Exactly one watch for each folder, however many paths lead through it. */
export class Folders<Client> {
  readonly #folders = new Map<string, Folder<Client>>();
  readonly #suspect: (clients: Iterable<Client>, byEvent: boolean) => void;
  #sweeps = 0;

  constructor(suspect: (clients: Iterable<Client>, byEvent: boolean) => void) {
    this.#suspect = suspect;
  }

  /** How many folders have no watch because a limit is used up. */
  get refused(): number {
    return [...this.#folders.values()].filter((folder) => folder.refusedAt !== null).length;
  }

  /** `own` is the folder as the client just saw it, and `entry` what it saw at `name`. */
  join(
    client: Client,
    at: { folder: string; own: Entry; name: string; entry: Entry; holds: boolean },
  ): Interest<Client> {
    const folder = this.#folders.get(at.folder) ?? this.#add(at.folder);
    const interest = folder.interests.get(at.name) ?? {
      folder,
      name: at.name,
      stamp: '',
      file: null,
      clients: new Set(),
    };
    folder.interests.set(at.name, interest);
    const stamp = stampOf(at.entry);
    // The others have yet to see this, and a sweep would no longer tell them.
    if (stamp !== interest.stamp) this.#suspect(interest.clients, false);
    interest.stamp = stamp;
    const { stats } = at.entry;
    interest.file = stats?.isFile() ? { path: join(at.folder, at.name), changedAt: stats.ctimeMs } : null;
    interest.clients.add(client);

    const identity = identityOf(at.own);
    const replaced = folder.identity !== '' && folder.identity !== identity;
    if (folder.identity === identity && (folder.holder || !at.holds)) return interest;
    folder.identity = identity;
    folder.holder ||= at.holds;
    this.#restart(folder);
    if (!replaced) return interest;
    // chokidar also holds on to a folder's parent.
    for (const child of this.#folders.values())
      if (child.holder && dirname(child.path) === folder.path) this.#restart(child);
    return interest;
  }

  leave(client: Client, interest: Interest<Client>): void {
    const { folder, name, clients } = interest;
    if (!clients.delete(client) || clients.size > 0) return;
    folder.interests.delete(name);
    if (folder.interests.size > 0) return;
    folder.unwatch();
    this.#folders.delete(folder.path);
  }

  /** Finds what no event told of: in every folder that has no watch, and in the others by turns. */
  sweep(): void {
    const turns = Math.ceil(this.#folders.size / FOLDERS_A_SWEEP);
    const turn = this.#sweeps++ % turns;
    for (const [index, folder] of [...this.#folders.values()].entries()) {
      if (folder.refusedAt !== null && performance.now() - folder.refusedAt > MINUTE) this.#restart(folder);
      if (folder.refusedAt !== null || index % turns === turn) this.#compare(folder);
    }
  }

  #add(path: string): Folder<Client> {
    const folder = {
      path,
      identity: '',
      changedAt: 0,
      holder: false,
      interests: new Map(),
      unwatch() {},
      refusedAt: null,
    };
    this.#folders.set(path, folder);
    return folder;
  }

  /** A name cannot come or go unless the folder's own time changes, so most missing files cost nothing. */
  #compare(folder: Folder<Client>): void {
    const changedAt = entryAt(folder.path).stats?.ctimeMs ?? Number.NaN;
    const listChanged = changedAt !== folder.changedAt;
    folder.changedAt = changedAt;
    for (const { name, stamp, file, clients } of folder.interests.values()) {
      if (!listChanged && (!file || entryAt(file.path).stats?.ctimeMs === file.changedAt)) continue;
      if (name === ANY_NAME || stampOf(entryAt(join(folder.path, name))) !== stamp) this.#suspect(clients, false);
    }
  }

  #restart(folder: Folder<Client>): void {
    const { interests } = folder;
    const listener: FolderListener = {
      wants: (name) => interests.has(name),
      hint: (name) => {
        for (const one of name === null ? interests.keys() : [name, ANY_NAME]) {
          this.#suspect(interests.get(one)?.clients ?? [], one !== ANY_NAME);
        }
      },
      ready: () => this.#compare(folder),
      failed: (code) => {
        if (LIMIT_CODES.includes(code)) folder.refusedAt = performance.now();
      },
    };
    folder.unwatch();
    folder.refusedAt = null;
    folder.changedAt = 0;
    folder.unwatch = (folder.holder ? watchHolder : watchAncestor)(folder.path, listener);
  }
}
