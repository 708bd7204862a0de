import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { closeBrowser, guardStates, openDashboard } from '../support/browser.ts';
import { startDemo } from '../support/demo.ts';
import { createWorld } from '../support/world.ts';
import { dialogFaults, faultsOf, goTo, MAIN_PAGES } from './walk.ts';

const AT_START = {
  'block-destroy.sh': 'Failing open now',
  'protect-state.sh': 'Failing closed now',
  'release-freeze.sh': 'Not proven',
  'block-force-push.sh': 'Works, but fails open',
  'no-prod-deploy.sh': 'Works, but fails open',
  'block-publish.sh': 'Works, but fails open',
  'protect-env.sh': 'Protected, fails closed',
  'block-rm-rf.sh': 'Protected, fails closed',
  'block-sudo.sh': 'Off',
};

const world = createWorld();
const usersFiles = () => readdirSync(world.root, { recursive: true });
const filesBefore = usersFiles();
let demo: Awaited<ReturnType<typeof startDemo>>;
let page: Page;

const press = (name: string) => page.getByRole('button', { name }).first().click();
const shownState = () => page.locator('.page-title .badge').textContent();

async function openGuard(name: string) {
  await goTo(page, '/');
  await page.getByRole('link', { name }).click();
  await page.getByRole('heading', { name, level: 1 }).waitFor();
}

beforeAll(async () => {
  demo = await startDemo(world);
  page = await openDashboard(demo);
});
afterAll(async () => {
  await closeBrowser();
  await demo.stop();
});

test('it proves a guard in every state, under a month of history labelled as a sample', async () => {
  await expect.poll(() => guardStates(page)).toEqual(AT_START);
  expect(await page.getByRole('button', { name: '30 d' }).getAttribute('aria-pressed')).toBe('true');
  await page
    .getByRole('row', { name: /block-rm-rf\.sh in 3 projects.*History\. .*Protected, fails closed: \d+ days/ })
    .waitFor();
  await page.getByText('a working guard would have stopped 1').waitFor();
  await expect.poll(() => page.title()).toContain('2 incidents');
  await openGuard('block-force-push.sh');
  await page.getByText('History as a table').click();
  await page.getByRole('row', { name: /Failing open now.*Sample data/ }).waitFor();
});

test.each(MAIN_PAGES)('%s has no fault', async (path) => {
  expect(await faultsOf(page, path, { reload: path === '/' })).toEqual([]);
});

test.each([
  ['/', 'Details'],
  ['/', 'block-destroy.sh'],
  ['/', 'release-freeze.sh'],
  ['/team', 'laptop-2'],
])('from %s, %s has no fault', async (from, name) => {
  await goTo(page, from);
  const path = await page.getByRole('link', { name }).first().getAttribute('href');
  expect(await faultsOf(page, path)).toEqual([]);
});

test('its buttons really move the folder and drop the bit, and put both back', async () => {
  await goTo(page, '/');
  await press('Rename the hooks folder');
  await press('Drop an execute bit');
  await expect
    .poll(() => guardStates(page))
    .toEqual({
      ...AT_START,
      'block-force-push.sh': 'Failing open now',
      'no-prod-deploy.sh': 'Failing open now',
      'block-publish.sh': 'Failing open now',
      'protect-env.sh': 'Failing closed now',
    });
  await page.getByRole('alert').filter({ hasText: 'tools/hooks' }).waitFor();
  expect(existsSync(join(demo.home, 'code/billing-api/tools/hooks/protect-env.sh'))).toBe(true);
  expect(statSync(join(demo.home, 'code/storefront/.claude/hooks/block-publish.sh')).mode & 0o111).toBe(0);

  await press('Put things back');
  await expect.poll(() => guardStates(page)).toEqual(AT_START);
});

test('a call is tried by keyboard alone', async () => {
  await goTo(page, `/try?${new URLSearchParams({ project: join(demo.home, 'code/billing-api') })}`);
  await page.getByLabel('Command').pressSequentially('git push --force\n');
  await page.getByText('The call would be stopped').waitFor();
  expect(await page.getByRole('region', { name: '3 hooks would get this call' }).innerText()).toContain('Denied');
});

test('a finding is accepted with a reason, and reopened', async () => {
  await openGuard('no-prod-deploy.sh');
  expect(await dialogFaults(page, page.getByRole('button', { name: 'Accept…' }).first())).toEqual([]);
  await press('Accept…');
  await page.getByLabel('Reason').pressSequentially('CI checks this too\n');
  await page.getByText('1 accepted finding').click();
  await page.getByText('CI checks this too').waitFor();
  await press('Reopen');
  await page.getByText('1 accepted finding').waitFor({ state: 'detached' });
});

test('an unproven guard is told what it should block, and can be made a helper', async () => {
  await openGuard('release-freeze.sh');
  await page.getByLabel('Command').pressSequentially('git merge main\n');
  await expect.poll(shownState).toBe('Failing open now');
  await press('Remove');
  await expect.poll(shownState).toBe('Not proven');
  await press('Treat it as a helper');
  await expect.poll(shownState).toBe('Helper');
});

test('an ignored project leaves the Overview', async () => {
  await goTo(page, '/settings');
  await press('Ignore infra');
  await page.getByRole('button', { name: 'Watch infra' }).waitFor();
  await page.getByRole('link', { name: 'Overview' }).click();
  await page.getByRole('link', { name: 'protect-env.sh' }).waitFor();
  expect(await guardStates(page)).not.toHaveProperty(['block-destroy.sh']);
});

test("it leaves nothing behind, and has written nothing of the user's", async () => {
  expect(await demo.stop()).toBe(0);
  expect(existsSync(join(demo.home, '..'))).toBe(false);
  expect(usersFiles()).toEqual(filesBefore);
});
