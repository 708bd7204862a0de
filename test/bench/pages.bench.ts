import type { Page } from 'playwright-core';
import { faultsOf } from '../e2e/walk.ts';
import { closeBrowser, openDashboard } from '../support/browser.ts';
import { type Daemon, startDaemon } from '../support/daemon.ts';
import { threeGuards } from '../support/guards.ts';
import { createWorld, type World } from '../support/world.ts';
import { createCrowdedWorld } from './crowded-world.ts';
import { type Figure, percentile } from './measure.ts';

const LOADS = 5;

export async function* measure(): AsyncGenerator<Figure> {
  yield* pagesOf('3 guards', createWorld(threeGuards()));
  yield* pagesOf('crowded', await createCrowdedWorld());
}

async function* pagesOf(label: string, world: World): AsyncGenerator<Figure> {
  const daemon = await startDaemon(world);
  try {
    await daemon.settled(300_000);
    const page = await openDashboard(daemon);
    const paths = await pathsOf(daemon);
    const views = Object.entries(paths).map(([name, path]) => ({ name, path, times: [] as number[] }));
    // In turns, so that the browser's own start does not slow the first page alone.
    for (let round = 0; round < LOADS; round++) {
      for (const { path, times } of views) times.push(await timeToDraw(page, path));
    }
    for (const { name, times } of views) {
      yield { name: `${label}: ${name} drawn, median`, value: percentile(times, 50), unit: 'ms' };
    }
    const faults: string[] = [];
    for (const path of Object.values(paths)) faults.push(...(await faultsOf(page, path, { reload: true })));
    yield { name: `${label}: faults on those pages`, value: faults.length, unit: '', atMost: 0, note: faults[0] };
  } finally {
    await closeBrowser();
    await daemon.stop();
  }
}

async function pathsOf(daemon: Daemon) {
  const [guard] = (await daemon.status()).guards;
  const [incident] = (await daemon.get('/api/incidents')).incidents;
  const [machine] = (await daemon.get('/api/team')).review.machines;
  return {
    Overview: '/',
    Guard: `/guards/${guard.id}`,
    Incidents: '/incidents',
    ...(incident && { Incident: `/incidents/${incident.id}` }),
    Notices: '/notices',
    'Try a call': '/try',
    Team: '/team',
    Machine: `/team/${machine.id}`,
    Settings: '/settings',
  };
}

/** From asking for the address until the view shows, with its timelines if it has any. */
async function timeToDraw(page: Page, path: string) {
  await page.goto(path, { waitUntil: 'commit' });
  const drawn = await page.waitForFunction(
    () =>
      document.querySelector('main[aria-busy="false"]') &&
      (document.querySelector('.band') || !document.querySelector('.band-pending')) &&
      performance.now(),
  );
  return Number(await drawn.jsonValue());
}
