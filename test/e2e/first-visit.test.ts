import { afterAll, beforeAll, expect, test } from 'vitest';
import { STARTER_FILE, STARTER_SCRIPT, STARTER_SETTINGS } from '../../web/components/overview/starter-guard.ts';
import { closeBrowser, guardStates, openDashboard, openPage, scrollsSideways } from '../support/browser.ts';
import { type Daemon, startDaemon } from '../support/daemon.ts';
import { hookFor, settingsWith } from '../support/guards.ts';
import { createWorld } from '../support/world.ts';
import { faultsOf, MAIN_PAGES } from './walk.ts';

const world = createWorld();
const SETTINGS = 'project/.claude/settings.json';
let daemon: Daemon;

beforeAll(async () => {
  daemon = await startDaemon(world);
});
afterAll(async () => {
  await closeBrowser();
  await daemon.stop();
});

test('a browser sees nothing until it is paired, and a link works once', async () => {
  const link = await daemon.pairingLink();
  const page = await openPage(daemon.address);
  const stranger = await openPage(daemon.address);
  await page.getByRole('heading', { name: 'Pair this browser' }).waitFor();

  await page.goto(link);
  await page.getByRole('link', { name: 'Settings' }).click();
  expect(page.url()).toBe(`${daemon.address}/settings`);

  await stranger.goto(link);
  await stranger.locator('.callout').waitFor();
  expect(await stranger.getByRole('navigation').count()).toBe(0);

  await page.reload();
  await page.getByRole('button', { name: 'Unpair…' }).click();
  await page.getByRole('button', { name: 'Unpair browser' }).click();
  await page.getByRole('heading', { name: 'Pair this browser' }).waitFor();
});

test('every page is sound while there is nothing to show', async () => {
  const page = await openDashboard(daemon);
  const looks = [
    [400, 'light'],
    [1440, 'dark'],
  ];
  for (const path of [...MAIN_PAGES, '/nowhere']) expect(await faultsOf(page, path, looks), path).toEqual([]);
});

test('a real daemon has none of the routes with which the demo changes files', async () => {
  expect((await daemon.request('/api/demo/restore', {})).status).toBe(404);
});

test('the empty Overview tells no hooks from unreadable settings, and its starter guard is proven', async () => {
  const page = await openDashboard(daemon);
  expect(await page.getByRole('region', { name: 'No hooks found' }).innerText()).toContain('~/.claude/settings.json');

  world.write(SETTINGS, '{ "model": "opus", }');
  await page.getByRole('heading', { name: 'No guard could be read' }).waitFor();

  world.write(`project/${STARTER_FILE}`, STARTER_SCRIPT);
  world.write(SETTINGS, STARTER_SETTINGS);
  await expect.poll(() => guardStates(page)).toEqual({ 'no-force-push.sh': 'Protected, fails closed' });

  await page.getByRole('searchbox').fill('nothing like it');
  await page.getByText('No guard matches').waitFor();
  await page.reload();
  await page.getByRole('button', { name: 'Show all guards' }).click();
  await page.getByRole('link', { name: 'no-force-push.sh' }).waitFor();
});

test('a guard that was changed on purpose is accepted with one click', async () => {
  const page = await openDashboard(daemon);
  const shownState = () => page.locator('.page-title .badge').textContent();
  await page.getByRole('link', { name: 'no-force-push.sh' }).click();

  world.write(`project/${STARTER_FILE}`, STARTER_SCRIPT.replace(/'.*'/, "'npm publish'"));
  await expect.poll(shownState).toBe('Failing open now');
  await page.getByRole('button', { name: 'I changed it on purpose' }).click();
  await page.getByRole('button', { name: 'Probe again' }).click();
  await expect.poll(shownState).toBe('Protected, fails closed');
});

test('a long list is drawn as it is scrolled, and a long name with markup stays text inside the page', async () => {
  const name = `guard_<b>${'x'.repeat(80)}.sh`;
  const others = Array.from({ length: 59 }, (_, index) => hookFor(`other-guard-${index}.sh`));
  // With hooks switched off, none of them needs a probe.
  const { json } = settingsWith([hookFor(`'${name}'`), ...others]);
  world.write(SETTINGS, { json: { ...json, disableAllHooks: true } });
  await daemon.until(({ guards }) => guards.length >= 60);
  const page = await openDashboard(daemon, { viewport: { width: 400, height: 800 } });
  const last = page.getByRole('link', { name: 'other-guard-58.sh' });

  await page.locator('.band').first().waitFor();
  expect(await page.locator('.band').count()).toBeLessThan(15);
  expect(await last.count()).toBe(0);
  await page.keyboard.press('End');
  await last.waitFor({ state: 'attached' });

  await page.getByRole('link', { name, exact: true }).click();
  await page.getByRole('heading', { name, level: 1 }).waitFor();
  expect(await scrollsSideways(page)).toBe(false);
});
