import { readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { statOf } from '../claude/disk.ts';
import { listMounts } from './mounts.ts';
import { isWithin, outermost, realPathOrNull } from './paths.ts';

export interface Confinement {
  /** `overlay` gives `reach` throw-away writable layers; `read-only` is for where overlays do not work. */
  mode: 'overlay' | 'read-only';
  /** Folders that must look as they really do, and take writes where they can. */
  reach: string[];
  /** Further files and folders that must stay readable, even if they lie under /tmp or /run. */
  read?: string[];
  /** Folders that must look empty. */
  hide: string[];
}

/** Where sockets and other programs' scratch files live. They start empty in the sandbox. */
export const EMPTIED = ['/tmp', '/var/tmp', '/run'];

/** bubblewrap takes 9,000 arguments at most. */
const MOST_CHILDREN = 300;

/** Arguments, up to the command, for a sandbox with no network, no lasting writes and no way to other programs. */
export function bubblewrapArguments({ mode, hide, ...needs }: Confinement): string[] {
  const emptied = realPaths(EMPTIED);
  const { writable, readable } = foldersFor(needs);
  const mounts = listMounts().map(({ path }) => path);
  const isEmptied = (path: string): boolean => emptied.some((folder) => isWithin(path, folder));
  const covers = writable.flatMap((folder) => (mode === 'overlay' ? overlay(folder, mounts) : [readOnly(folder)]));
  const shown = [...readable.map(readOnly), ...covers];
  // A socket can be reached through a read-only view, but not through an overlay.
  const isOpen = (socket: string): boolean => {
    const mount = shown.findLast((args) => isWithin(socket, args.at(-1) ?? ''));
    return mount ? mount[0] === '--ro-bind-try' : !isEmptied(socket);
  };
  return [
    ...['--ro-bind', '/', '/', '--dev', '/dev', '--proc', '/proc'],
    ...emptied.flatMap((folder) => ['--perms', '1777', '--tmpfs', folder]),
    ...shown.flat(),
    ...listeningSockets()
      .filter(isOpen)
      .flatMap((socket) => ['--ro-bind', '/dev/null', socket]),
    ...realPaths(hide).flatMap((folder) => ['--tmpfs', folder]),
    ...['--unshare-net', '--unshare-pid', '--unshare-ipc', '--unshare-uts', '--new-session', '--die-with-parent'],
    // Root keeps only its right to read other users' files, so it cannot undo the mounts.
    ...(process.getuid?.() === 0 ? ['--cap-drop', 'ALL', '--cap-add', 'CAP_DAC_OVERRIDE'] : []),
    ...['--chdir', '/'],
  ];
}

/** What has to be mounted for these needs, beyond the read-only view of everything. */
export function foldersFor({ reach, read = [] }: Pick<Confinement, 'reach' | 'read'>): {
  writable: string[];
  readable: string[];
} {
  const emptied = realPaths(EMPTIED);
  const writable = outermost(realPaths(reach).filter((folder) => folder !== '/'));
  // A whole top folder, so that the links and libraries beside a file come along.
  const tops = [...reach, ...read, ...realPaths(read)].flatMap((path) => topFolderUnder(emptied, path) ?? []);
  const readable = outermost(tops).filter((path) => !writable.some((folder) => isWithin(path, folder)) && statOf(path));
  return { writable: writable.sort(), readable: readable.sort() };
}

function readOnly(path: string): string[] {
  return ['--ro-bind-try', path, path];
}

/** An overlay would hide a mount point below it, so such a folder is rebuilt from its children. */
function overlay(folder: string, mounts: string[]): string[][] {
  const holdsMount = (path: string): boolean => mounts.some((mount) => mount !== path && isWithin(mount, path));
  if (!holdsMount(folder)) return [['--overlay-src', folder, '--tmp-overlay', folder]];
  const children = readdirSync(folder, { withFileTypes: true });
  if (children.length > MOST_CHILDREN) return [readOnly(folder)];
  return [
    ['--tmpfs', folder],
    ...children.flatMap((child) => {
      const path = join(folder, child.name);
      if (child.isSymbolicLink()) return [['--symlink', readlinkSync(path), path]];
      if (child.isDirectory()) return overlay(path, mounts);
      return child.isFile() ? [readOnly(path)] : [];
    }),
  ];
}

/** `/tmp/a/b` gives `/tmp/a`. Under /run, where a top folder holds every user's sockets, the path itself. */
function topFolderUnder(emptied: string[], path: string): string | null {
  if (!emptied.some((folder) => path !== folder && isWithin(path, folder))) return null;
  if (isWithin(path, '/run') || emptied.includes(dirname(path))) return path;
  return topFolderUnder(emptied, dirname(path));
}

function realPaths(paths: string[]): string[] {
  return [...new Set(paths.flatMap((path) => realPathOrNull(path) ?? []))];
}

function listeningSockets(): string[] {
  const named = new Set(readFileSync('/proc/net/unix', 'utf8').match(/(?<= )\/.*$/gm));
  return realPaths([...named].filter((path) => statOf(path)?.isSocket()));
}
