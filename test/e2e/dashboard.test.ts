import { renameSync } from 'node:fs';
import type { Page } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { threeQuickGuards } from '../alerts/watched.ts';
import { closeBrowser, consoleErrors, guardStates, layoutJumps, openDashboard } from '../support/browser.ts';
import { type Daemon, startDaemon } from '../support/daemon.ts';
import { hookFor, settingsWith } from '../support/guards.ts';
import { createWorld } from '../support/world.ts';
import { faultsInEveryLook, goTo } from './walk.ts';

const world = createWorld(threeQuickGuards());
let daemon: Daemon;
let page: Page;

beforeAll(async () => {
  daemon = await startDaemon(world);
  page = await openDashboard(daemon);
});
afterAll(async () => {
  await closeBrowser();
  await daemon.stop();
});

const AT_RISK = 'Works, but fails open';
const PROTECTED = 'Protected, fails closed';

/** A guard's band from left to right, in the words of its tooltips. Its short first probe is left out. */
async function bandOf(name: string) {
  const parts = await page
    .getByRole('row')
    .filter({ hasText: name })
    .locator('.band-track > span')
    .evaluateAll((spans) => spans.map((span) => span.title));
  return parts
    .map((title) => title.split(/ \(|\n/)[0])
    .filter((label) => label !== 'Not proven')
    .filter((label, index, all) => label !== all[index - 1]);
}

test('a moved hooks folder is one warning without a reload, and its history outlives a restart', async () => {
  const warnings = page.getByRole('alert');
  let loads = 0;
  page.on('load', () => loads++);

  await expect
    .poll(() => guardStates(page))
    .toEqual({ 'force-push.sh': AT_RISK, 'publish.sh': AT_RISK, 'rm-rf.sh': AT_RISK });

  world.write(
    'project/.claude/settings.json',
    settingsWith([hookFor('force-push.sh', { onFailure: 'block' }), hookFor('rm-rf.sh'), hookFor('publish.sh')]),
  );
  const healthy = { 'force-push.sh': PROTECTED, 'publish.sh': AT_RISK, 'rm-rf.sh': AT_RISK };
  await expect.poll(() => guardStates(page)).toEqual(healthy);
  expect(await warnings.count()).toBe(0);

  renameSync(world.path('project/.claude/hooks'), world.path('project/.claude/guards'));
  await expect
    .poll(() => guardStates(page))
    .toEqual({
      'force-push.sh': 'Failing closed now',
      'publish.sh': 'Failing open now',
      'rm-rf.sh': 'Failing open now',
    });
  await expect.poll(() => warnings.allInnerTexts()).toEqual([expect.stringContaining('.claude/guards')]);
  expect(await page.getByRole('heading', { level: 1 }).innerText()).toBe('2 of 3 guards are letting calls through');
  await expect.poll(() => page.title()).toBe('⚠ 1 incident · Overview · guardwatch');

  renameSync(world.path('project/.claude/guards'), world.path('project/.claude/hooks'));
  await expect.poll(() => guardStates(page)).toEqual(healthy);
  await expect.poll(() => warnings.count()).toBe(0);
  await expect.poll(() => page.title()).toBe('Overview · guardwatch');
  expect(consoleErrors(page)).toEqual([]);

  await layoutJumps(page);
  await daemon.stop();
  await page.getByText('guardwatch is not running').waitFor();
  expect(await page.locator('.shell').evaluate((shell) => getComputedStyle(shell).filter)).toBe('grayscale(1)');
  await expect.poll(() => page.title()).toContain('Not watching');
  expect(await layoutJumps(page)).toEqual([]);
  expect(await faultsInEveryLook(page)).toEqual([]);

  daemon = await startDaemon(world, ['--port', new URL(daemon.address).port]);
  await expect.poll(() => warnings.count()).toBe(0);
  await expect
    .poll(() => bandOf('force-push.sh'))
    .toEqual([AT_RISK, PROTECTED, 'Failing closed now', PROTECTED, 'Not watched', PROTECTED]);
  await expect.poll(() => bandOf('rm-rf.sh')).toEqual([AT_RISK, 'Failing open now', AT_RISK, 'Not watched', AT_RISK]);
  expect(loads).toBe(0);
});

test('an incident that comes and goes moves nothing on a page that is about something else', async () => {
  await goTo(page, '/try');
  await layoutJumps(page);
  renameSync(world.path('project/.claude/hooks'), world.path('project/elsewhere'));
  await page.getByRole('alert').getByRole('link').waitFor();
  renameSync(world.path('project/elsewhere'), world.path('project/.claude/hooks'));
  await page.getByRole('alert').waitFor({ state: 'detached' });
  expect(await layoutJumps(page)).toEqual([]);
});

test('a hidden tab holds no stream, and its title and icon still learn of an incident', async () => {
  const icon = () => page.locator('link[rel=icon]').getAttribute('href');
  const calmIcon = await icon();
  await page.clock.install();

  const streamClosed = page.waitForEvent('requestfailed', (request) => request.url().endsWith('/api/events'));
  // A headless browser never hides a tab by itself.
  await page.evaluate(() => {
    Object.defineProperty(document, 'hidden', { value: true });
    document.dispatchEvent(new Event('visibilitychange'));
  });
  await streamClosed;

  renameSync(world.path('project/.claude/hooks'), world.path('project/hooks'));
  await expect.poll(() => page.clock.runFor(2000).then(() => page.title())).toContain('1 incident');
  expect(await icon()).not.toBe(calmIcon);
});
