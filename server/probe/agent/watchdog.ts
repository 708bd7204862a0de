import { readdirSync, readFileSync } from 'node:fs';

const MOST_PROCESSES = 400;
const MOST_MEMORY_KB = 1536 * 1024;
const CHECK_EVERY_MS = 50;

/** Calls `onExcess` when the sandbox holds too much. Needs a process namespace, where /proc lists only what is ours. */
export function watchResources(onExcess: () => void): void {
  // Writes to overlays and scratch folders land in shared memory.
  const sharedMemory = (): number => kilobytes('/proc/meminfo', 'Shmem');
  const sharedAtStart = sharedMemory();
  const timer = setInterval(() => {
    const processes = readdirSync('/proc').filter((name) => /^\d+$/.test(name));
    const memory = (): number => processes.reduce((sum, id) => sum + kilobytes(`/proc/${id}/status`, 'RssAnon'), 0);
    if (processes.length <= MOST_PROCESSES && memory() + sharedMemory() - sharedAtStart <= MOST_MEMORY_KB) return;
    clearInterval(timer);
    onExcess();
  }, CHECK_EVERY_MS);
}

function kilobytes(file: string, field: string): number {
  try {
    return Number(new RegExp(`^${field}:\\s*(\\d+)`, 'm').exec(readFileSync(file, 'utf8'))?.[1] ?? 0);
  } catch {
    // The process has ended since it was listed.
    return 0;
  }
}
