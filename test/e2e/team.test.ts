import { chmodSync, readFileSync, writeFileSync } from 'node:fs';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { DAY } from '../../shared/time.ts';
import { axeViolations, closeBrowser, consoleErrors, openDashboard } from '../support/browser.ts';
import { scratchFolder } from '../support/scratch.ts';
import { startMember } from '../team/member.ts';
import { oneGuard, SCRIPT } from '../team/support.ts';

afterAll(closeBrowser);

const ODD_NAME = '=1+1 <b>';

test('a lead sees three machines: one breaks a guard, one goes quiet, one runs an old version', async () => {
  const folder = scratchFolder();
  const members = await Promise.all([
    startMember(folder, 'lead', oneGuard(), '2.1.287'),
    startMember(folder, ODD_NAME, oneGuard({})),
    startMember(folder, 'sleeper', oneGuard()),
  ]);
  onTestFinished(async () => void (await Promise.all(members.map(({ daemon }) => daemon.stop()))));
  const [lead, breaker, sleeper] = members;
  const page = await openDashboard(lead.daemon, { path: '/team' });
  const cell = (name: RegExp) => page.getByRole('link', { name });
  const region = (name: string) => page.getByRole('region', { name, exact: true });

  await cell(/^Protected, fails closed: .* on sleeper$/).waitFor();
  await region('Drift').getByText('lead: Claude Code 2.1.287 is too old for onFailure').waitFor();
  await page.getByRole('button', { name: 'Sign off' }).click();
  await page.getByLabel('Note').fill('Before the break');
  await page.getByRole('button', { name: 'Mark as reviewed' }).click();
  await region('Since the last sign-off').getByText('Nothing has changed.').waitFor();

  chmodSync(breaker.world.path(SCRIPT), 0o644);
  await page.getByRole('heading', { name: `Calls are getting past guards on ${ODD_NAME}` }).waitFor();
  await region('Since the last sign-off').getByText('to “Failing open now”').waitFor();

  await sleeper.daemon.stop();
  const last = JSON.parse(readFileSync(sleeper.file, 'utf8'));
  writeFileSync(sleeper.file, JSON.stringify({ ...last, writtenAt: last.writtenAt - 4 * DAY }));
  await cell(/^Not heard from: .* on sleeper$/).waitFor();
  expect(await page.locator('main b').count()).toBe(0);

  const download = async (format: string) => {
    const [saved] = await Promise.all([
      page.waitForEvent('download'),
      page.getByRole('button', { name: format }).click(),
    ]);
    return readFileSync(await saved.path(), 'utf8');
  };
  expect(await download('CSV')).toContain(`\n'${ODD_NAME},`);
  const exported = await page.context().newPage();
  await exported.setContent(await download('HTML'));
  expect(await exported.locator('h1').textContent()).toBe(`Calls are getting past guards on ${ODD_NAME}`);
  expect(await axeViolations(exported)).toEqual([]);
  await exported.close();

  await cell(/^Failing open now: /).click();
  await page.getByRole('heading', { name: ODD_NAME, exact: true }).waitFor();
  await page.getByRole('img', { name: /^History\. Failing open now/ }).waitFor();
  expect(await page.locator('main:focus').count()).toBe(1);

  await page.getByRole('link', { name: 'Settings', exact: true }).click();
  await page.getByRole('button', { name: 'Stop sharing' }).click();
  await region('Team').getByRole('button', { name: 'Share…' }).click();
  await page.getByText('Preview the exact file').click();
  await page.getByText('"format": "guardwatch-report"').waitFor();
  await page.getByLabel('Team folder').fill('~/team');
  await page.getByRole('button', { name: 'Share the report' }).click();
  await region('Team').getByText('Shared as lead in ~/team').waitFor();
  expect(consoleErrors(page)).toEqual([]);
});
