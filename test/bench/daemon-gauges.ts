// What the daemon's benchmarks measure with. Figures of a process come from /proc, so they need Linux.
import { chmodSync, readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from 'playwright-core';
import { type Daemon, startDaemon } from '../support/daemon.ts';
import type { World } from '../support/world.ts';
import { timed } from './measure.ts';

const TICKS_A_SECOND = 100;

export function memoryMb({ pid }: Daemon, field: 'VmRSS' | 'VmHWM' = 'VmRSS') {
  return Number(new RegExp(`${field}:\\s*(\\d+)`).exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]) / 1024;
}

export function descriptors({ pid }: Daemon) {
  return readdirSync(`/proc/${pid}/fd`).length;
}

/** The share of one core, in percent, that the daemon's own process takes over this time. */
export function cpuPercent({ pid }: Daemon, seconds: number) {
  return shareOf(seconds, () => readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ').slice(11, 13));
}

/** The same for the whole machine, as a sandbox's processes are not billed to the daemon. */
export function machineCpuPercent(seconds: number) {
  return shareOf(seconds, () => readFileSync('/proc/stat', 'utf8').split(/\s+/).slice(1, 4));
}

async function shareOf(seconds: number, counters: () => string[]) {
  const ticks = () => counters().reduce((sum, field) => sum + Number(field), 0);
  const before = ticks();
  await sleep(seconds * 1000);
  return (100 * (ticks() - before)) / TICKS_A_SECOND / seconds;
}

/** From starting the process to holding an answer from `/api/status`. */
export async function timedStart(world: World) {
  const start = performance.now();
  const daemon = await startDaemon(world);
  await daemon.status();
  return { daemon, ms: performance.now() - start };
}

/** The ways that a project's guard can break on disk. Each returns what mends it. */
export function breakagesOf(world: World, project: string, scriptName: string) {
  const hooks = `${project}/.claude/hooks`;
  const script = `${hooks}/${scriptName}`;
  const replacing = (file: string, executable: boolean, change: (text: string) => void) => () => {
    const text = readFileSync(world.path(file), 'utf8');
    change(text);
    return () => world.write(file, { text, executable });
  };
  const settings = `${project}/.claude/settings.json`;
  return {
    moved() {
      renameSync(world.path(hooks), world.path(`${hooks}-moved`));
      return () => renameSync(world.path(`${hooks}-moved`), world.path(hooks));
    },
    deleted: replacing(script, true, () => rmSync(world.path(script))),
    'execute bit': replacing(script, true, () => chmodSync(world.path(script), 0o644)),
    'bad settings': replacing(settings, false, (text) => world.write(settings, text.replace(/\}\s*$/, ',}'))),
  };
}

/** From the break until the Overview's verdict says so. The guard is then mended, and seen to be. */
export async function timeToPage(page: Page, breakIt: () => () => void) {
  const verdictIs = (broken: boolean) =>
    page.waitForFunction(
      (wanted) =>
        /letting calls through/.test(document.querySelector('h1')?.textContent ?? '') === wanted && Date.now(),
      broken,
      { timeout: 120_000 },
    );
  const shown = verdictIs(true);
  await sleep(100);
  const brokenAt = Date.now();
  const mend = breakIt();
  const ms = Number(await (await shown).jsonValue()) - brokenAt;
  mend();
  await verdictIs(false);
  await sleep(300);
  return ms;
}

export async function repeatedly(rounds: number, work: () => unknown) {
  const times: number[] = [];
  while (times.length < rounds) times.push(await timed(work));
  return times;
}
