import { readdirSync, readFileSync, statfsSync } from 'node:fs';
import { listMounts } from '../mounts.ts';

/** Outside a process namespace, this variable tells the hooks' processes from all others, however they were detached. */
export const MARK = { GUARDWATCH_PROBE: `${process.pid}-${Date.now()}` };

const MOST_PROCESSES = 400;
const MOST_MEMORY_KB = 1536 * 1024;
/** Looking through all of a machine's processes takes longer. */
const CHECK_EVERY_MS = { namespace: 50, machine: 200 };
const MOST_ROUNDS_OF_KILLING = 50;

/** Calls `onExcess` when the hooks hold too much. */
export function watchResources(inNamespace: boolean, onExcess: () => void): void {
  let usedAtFirst: number | undefined;
  const check = (): void => {
    const used = inNamespace ? usedKilobytes() : 0;
    usedAtFirst ??= used;
    const processes = inNamespace ? allProcesses() : markedProcesses();
    const memory = (): number => processes.reduce((sum, id) => sum + residentKilobytes(id), 0);
    const written = used - usedAtFirst;
    if (processes.length <= MOST_PROCESSES && memory() + written <= MOST_MEMORY_KB) return;
    clearInterval(timer);
    onExcess();
  };
  const timer = setInterval(check, CHECK_EVERY_MS[inNamespace ? 'namespace' : 'machine']);
}

/** Goes on until none is left, as some may fork meanwhile. */
export function endMarkedProcesses(): void {
  for (let round = 0, left = markedProcesses(); left.length > 0 && round < MOST_ROUNDS_OF_KILLING; round++) {
    for (const id of left) endProcess(Number(id));
    left = markedProcesses();
  }
}

/** A negative id stands for a group. */
export function endProcess(id: number): void {
  try {
    process.kill(id, 'SIGKILL');
  } catch {
    // It has ended already.
  }
}

function markedProcesses(): string[] {
  return allProcesses().filter((id) =>
    readProc(`${id}/environ`).includes(`GUARDWATCH_PROBE=${MARK.GUARDWATCH_PROBE}\0`),
  );
}

function allProcesses(): string[] {
  return process.platform === 'linux' ? readdirSync('/proc').filter((name) => /^\d+$/.test(name)) : [];
}

function residentKilobytes(id: string): number {
  const sizes = readProc(`${id}/status`).match(/(?<=^Rss(Anon|Shmem):)\s*\d+/gm) ?? [];
  return sizes.reduce((sum, size) => sum + Number(size), 0);
}

/** Writes to the sandbox's overlays and scratch folders land in memory. The overlays share one store, which counts once. */
function usedKilobytes(): number {
  const mounts = listMounts().filter(({ type, writable }) => writable && /^(tmpfs|overlay)$/.test(type));
  return [...new Set(mounts.map(({ path }) => usedOn(path)))].reduce((sum, used) => sum + used, 0);
}

function usedOn(mount: string): number {
  try {
    const { blocks, bfree, bsize } = statfsSync(mount);
    return ((blocks - bfree) * bsize) / 1024;
  } catch {
    // Another mount hides it.
    return 0;
  }
}

function readProc(file: string): string {
  try {
    return readFileSync(`/proc/${file}`, 'latin1');
  } catch {
    // The process is another user's, or has ended since it was listed.
    return '';
  }
}
