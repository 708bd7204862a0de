import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { MINUTE } from '../../shared/time.ts';
import { closeBrowser, openDashboard } from '../support/browser.ts';
import type { Daemon } from '../support/daemon.ts';
import type { World } from '../support/world.ts';
import {
  breakagesOf,
  cpuPercent,
  machineCpuPercent,
  memoryMb,
  repeatedly,
  timedStart,
  timeToPage,
} from './daemon-gauges.ts';
import { addPast, createLargeWorld, HISTORY, PROJECTS } from './large-world.ts';
import { type Figure, percentile, timed } from './measure.ts';

const ROWS_IN_VIEW = 50;

export async function* measure(): AsyncGenerator<Figure> {
  const world = createLargeWorld();
  yield* running(world, 'first start', (daemon) => breaks(world, daemon));
  await addPast(world, 50, Date.now());
  yield* running(world, '90 days', async function* (daemon) {
    await untilQuiet(daemon);
    yield { name: 'between probes', value: await cpuPercent(daemon, 60), unit: '% CPU', atMost: 0.5 };
    yield* answers(world, daemon);
  });
  await addPast(world, 500, Date.now() - 10 * MINUTE);
  const background = await machineCpuPercent(20);
  yield* running(world, '10x history', async function* (daemon) {
    await untilQuiet(daemon);
    yield {
      name: 'whole machine, every guard due for a probe',
      value: await machineCpuPercent(90),
      unit: '% CPU',
      atMost: 5,
      note: `${background.toFixed(1)}% of it with no daemon`,
    };
    yield* answers(world, daemon);
    yield* breaks(world, daemon);
  });
}

async function* running(world: World, label: string, figures: (daemon: Daemon) => AsyncGenerator<Figure>) {
  const { daemon, ms } = await timedStart(world);
  const labelled = (figure: Figure) => ({ ...figure, name: `${label}: ${figure.name}` });
  try {
    yield labelled({ name: 'start to first answer', value: ms, unit: 'ms', atMost: 500 });
    const loading = await timed(async () => {
      while ((await daemon.get('/api/summary')).loading) await sleep(50);
    });
    yield labelled({ name: 'start to every project read', value: ms + loading, unit: 'ms' });
    for await (const figure of figures(daemon)) yield labelled(figure);
    const note = `peak ${Math.round(memoryMb(daemon, 'VmHWM'))} MB`;
    yield labelled({ name: 'memory', value: memoryMb(daemon), unit: 'MB', atMost: 150, note });
  } finally {
    await closeBrowser();
    await daemon.stop();
  }
}

/** Until the guards that are checked again at start have been. */
async function untilQuiet(daemon: Daemon) {
  for (let looks = 0; looks < 20 && (await cpuPercent(daemon, 3)) > 3; looks++);
}

async function* breaks(world: World, daemon: Daemon): AsyncGenerator<Figure> {
  const page = await openDashboard(daemon);
  const times: number[] = [];
  for (const project of PROJECTS.slice(-10)) {
    for (const breakIt of Object.values(breakagesOf(world, project, 'guard-0.sh')))
      times.push(await timeToPage(page, breakIt));
  }
  const note = `median ${percentile(times, 50)} ms`;
  yield {
    name: 'break to changed page while probes run, p95',
    value: percentile(times, 95),
    unit: 'ms',
    atMost: 250,
    note,
  };
}

async function* answers(world: World, daemon: Daemon): AsyncGenerator<Figure> {
  const ids = (await daemon.status()).guards.slice(0, ROWS_IN_VIEW).map(({ id }) => id);
  const timelines = `/api/timelines?ids=${ids}&from=${Date.now() - HISTORY}`;
  const calls = {
    status: '/api/status',
    overview: '/api/overview',
    summary: '/api/summary',
    [`timelines of ${ROWS_IN_VIEW} rows, as the page asks`]: `${timelines}&slots=60`,
    'the same at the default detail': timelines,
    guard: `/api/guards/${ids[0]}`,
    incidents: '/api/incidents',
    notices: '/api/notices',
  };
  for (const [name, path] of Object.entries(calls)) {
    await daemon.get(path);
    const times = await repeatedly(20, async () => (await daemon.request(path)).arrayBuffer());
    yield { name: `API ${name}, p95`, value: percentile(times, 95), unit: 'ms', atMost: 100 };
  }
  const line = await repeatedly(10, () => world.run(['status', '--line']));
  yield { name: 'status --line, median', value: percentile(line, 50), unit: 'ms', atMost: 100 };

  const page = await openDashboard(daemon);
  const loads = await repeatedly(7, async () => {
    await page.reload({ waitUntil: 'commit' });
    await page.waitForFunction(() => document.querySelector('.band-track > span') !== null);
  });
  await page.close();
  yield { name: 'Overview drawn, median', value: percentile(loads, 50), unit: 'ms', atMost: 500 };

  const files = readdirSync(world.dataFolder).filter((name) => name.startsWith('guardwatch.db'));
  const bytes = files.reduce((sum, name) => sum + statSync(join(world.dataFolder, name)).size, 0);
  yield { name: 'database', value: bytes / 1e6, unit: 'MB', atMost: 100 };
}
