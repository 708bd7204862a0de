import { mkdirSync, renameSync } from 'node:fs';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { threeQuickGuards } from '../alerts/watched.ts';
import { SETTINGS } from '../repair/breakages.ts';
import { snapshot } from '../repair/support.ts';
import { axeViolations, closeBrowser, openDashboard } from '../support/browser.ts';
import { startDaemon } from '../support/daemon.ts';
import { createWorld } from '../support/world.ts';
import { goTo } from './walk.ts';

afterAll(closeBrowser);

test('Fix follows a moved folder, the incident closes with history unbroken, and Undo restores the file', async () => {
  const world = createWorld(threeQuickGuards());
  const daemon = await startDaemon(world, ['--project', world.project]);
  onTestFinished(async () => void (await daemon.stop()));
  const ids = (await daemon.settled()).guards.map(({ id }) => id).sort();
  const original = snapshot(world)[SETTINGS];
  const page = await openDashboard(daemon);
  const click = (name: string) => page.getByRole('button', { name, exact: true }).click();

  mkdirSync(world.path('project/tools'));
  renameSync(world.path('project/.claude/hooks'), world.path('project/tools/hooks'));
  await click('Fix…');
  await page.getByText(/^\+.*tools\/hooks\/publish\.sh/).waitFor({ timeout: 90_000 });
  expect(await axeViolations(page)).toEqual([]);
  expect(snapshot(world)[SETTINGS]).toBe(original);
  await click('Apply repair');

  const { guards, incidents } = await daemon.until((now) => now.incidents.every(({ open }) => !open));
  expect(incidents).toMatchObject([{ kind: 'folder-moved', ending: 'recovered' }]);
  expect(guards.map(({ id }) => id).sort()).toEqual(ids);
  const timeline = async () => (await daemon.get(`/api/timelines?ids=${ids[0]}&from=0&to=${Date.now()}`))[ids[0]];
  const proven = async () => (await timeline()).spans.map(({ state }) => state).filter((state) => state !== 'unproven');
  await expect.poll(proven).toEqual(['at-risk', 'unguarded', 'at-risk']);
  expect((await timeline()).markers).toContainEqual(expect.objectContaining({ kind: 'repair' }));
  expect((await daemon.request('/api/repairs/apply', { name: 'made-up' })).status).toBe(409);

  await goTo(page, `/guards/${ids[0]}`);
  await click('Undo');
  await page.getByText('Undone', { exact: true }).waitFor();
  expect(snapshot(world)[SETTINGS]).toBe(original);
});
