import type { Page } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { STARTER_FILE, STARTER_SCRIPT, STARTER_SETTINGS } from '../../web/components/overview/starter-guard.ts';
import { closeBrowser, guardStates, openPage, scrollsSideways } from '../support/browser.ts';
import { type Daemon, startDaemon } from '../support/daemon.ts';
import { hookFor, settingsWith } from '../support/guards.ts';
import { createWorld } from '../support/world.ts';
import { faultsInEveryLook, faultsOf, goTo, MAIN_PAGES } from './walk.ts';

const world = createWorld();
const SETTINGS = 'project/.claude/settings.json';
let daemon: Daemon;
let page: Page;

beforeAll(async () => {
  daemon = await startDaemon(world);
  page = await openPage(daemon.address);
});
afterAll(async () => {
  await closeBrowser();
  await daemon.stop();
});

test('a browser sees nothing until it is paired, and a link works once', async () => {
  const link = await daemon.pairingLink();
  await page.getByRole('heading', { name: 'Pair this browser' }).waitFor();
  expect(await faultsInEveryLook(page)).toEqual([]);

  await page.goto(link);
  await page.getByRole('link', { name: 'Settings' }).click();
  expect(page.url()).toBe(`${daemon.address}/settings`);

  const stranger = await openPage(link);
  await stranger.locator('.callout').waitFor();
  expect(await stranger.getByRole('navigation').count()).toBe(0);
  await stranger.close();

  await page.reload();
  await page.getByRole('button', { name: 'Unpair…' }).click();
  await page.getByRole('button', { name: 'Unpair browser' }).click();
  await page.getByRole('heading', { name: 'Pair this browser' }).waitFor();
});

test('every page is sound while there is nothing to show', async () => {
  await page.goto(await daemon.pairingLink());
  await daemon.settled();
  await page.getByRole('heading', { name: 'No hooks found' }).waitFor();
  for (const path of [...MAIN_PAGES, '/nowhere']) expect(await faultsOf(page, path), path).toEqual([]);
});

test('a real daemon has none of the routes with which the demo changes files', async () => {
  expect((await daemon.request('/api/demo/restore', {})).status).toBe(404);
});

test('the empty Overview tells no hooks from unreadable settings, and its starter guard is proven', async () => {
  await goTo(page, '/');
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
  const others = Array.from({ length: 39 }, (_, index) => hookFor(`other-guard-${index}.sh`));
  // With hooks switched off, none of them needs a probe.
  const { json } = settingsWith([hookFor(`'${name}'`), ...others]);
  world.write(SETTINGS, { json: { ...json, disableAllHooks: true } });
  await daemon.until(({ guards }) => guards.length >= 40);
  await page.setViewportSize({ width: 400, height: 800 });
  await goTo(page, '/');
  const last = page.getByRole('link', { name: 'other-guard-38.sh' });

  await page.locator('.band').first().waitFor();
  expect(await page.locator('.band').count()).toBeLessThan(25);
  expect(await last.count()).toBe(0);
  await page.keyboard.press('End');
  await last.waitFor({ state: 'attached' });

  await page.getByRole('link', { name, exact: true }).click();
  await page.getByRole('heading', { name, level: 1 }).waitFor();
  expect(await scrollsSideways(page)).toBe(false);
});
