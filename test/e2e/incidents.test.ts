import { afterAll, expect, onTestFinished, test } from 'vitest';
import { threeQuickGuards, watched } from '../alerts/watched.ts';
import { axeViolations, closeBrowser, openDashboard } from '../support/browser.ts';
import { dialogFaults, goTo } from './walk.ts';

afterAll(closeBrowser);

test('a channel is set up and tested in Settings; an incident shows its edit, and is snoozed and closed', async () => {
  const { world, daemon, receiver } = await watched(onTestFinished, {
    files: threeQuickGuards({ onFailure: 'block' }),
  });
  const page = await openDashboard(daemon, { path: '/settings' });
  const click = (name: string) => page.getByRole('button', { name, exact: true }).last().click();

  await page.getByText('There is no desktop session').waitFor();
  expect(await dialogFaults(page, page.getByRole('button', { name: 'Add a channel…' }))).toEqual([]);
  await click('Add a channel…');
  await click('Webhook');
  await page.getByLabel('Address').fill('http://example.com/');
  await click('Add channel');
  await page.getByText('Use https://').waitFor();
  await page.getByLabel('Address').fill(`${receiver.url}/very-secret`);
  await click('Add channel');
  await page.getByText(/^whsec_/).waitFor();
  await click('Send a test');
  await page.getByText('The test was sent.').waitFor();
  expect(receiver.taken()).toMatchObject([{ data: { test: true } }]);
  expect(await page.content()).not.toContain('very-secret');

  await goTo(page, '/incidents');
  await page.getByText('No open incidents').waitFor();
  world.write('project/.claude/settings.json', threeQuickGuards()['project/.claude/settings.json']);
  await page.getByRole('link', { name: '3 guards in project will now let Bash calls through' }).click();
  await page
    .getByText(/^-\s+"onFailure": "block"/)
    .first()
    .waitFor();
  expect(await axeViolations(page)).toEqual([]);
  await click('Snooze…');
  await click('Snooze incident');
  await page.getByText('Snoozed until').waitFor();
  await click('Acknowledge and close');
  await page.getByText('accepted as it is, not repaired').first().waitFor();
  expect((await daemon.status()).guards.map(({ state }) => state)).not.toContain('protected');
});
