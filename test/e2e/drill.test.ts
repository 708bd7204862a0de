import { renameSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { installClaude } from '../../scripts/install-claude.mjs';
import { drillWorld, guarded, NEW, SETTINGS } from '../drill/support.ts';
import { axeViolations, closeBrowser, openDashboard } from '../support/browser.ts';
import { type Daemon, startDaemon } from '../support/daemon.ts';
import { hookFor, settingsWith } from '../support/guards.ts';

const world = drillWorld(guarded({ onFailure: 'block' }));
let daemon: Daemon;
let id: string;

const drillOf = () => daemon.get(`/api/guards/${id}/drill`);

beforeAll(async () => {
  daemon = await startDaemon(world, ['--project', world.project], { env: world.env });
  [{ id }] = (await daemon.settled()).guards;
});
afterAll(async () => {
  await closeBrowser();
  await daemon.stop();
});

test('the Drill button confirms a guard, and the page then offers to keep drilling', { timeout: 240_000 }, async () => {
  world.write('node-bin/claude', { link: installClaude(NEW) });
  const page = await openDashboard(daemon, { path: `/guards/${id}` });
  page.setDefaultTimeout(90_000);
  const section = page.getByRole('region', { name: 'Drill' });
  await section.getByText('Not drilled yet.').waitFor();
  expect(await section.getByRole('checkbox').count()).toBe(0);

  await section.getByRole('button', { name: 'Drill' }).click();
  await section.getByText(`Confirmed by Claude Code ${NEW}`).waitFor();
  expect(await section.innerText()).toContain('blocking because onFailure');
  expect(await axeViolations(page)).toEqual([]);

  world.write(SETTINGS, settingsWith([hookFor('guard.sh')]));
  await section.getByText('the settings have changed since').waitFor();
  await section.getByRole('checkbox').click();
  await expect.poll(async () => (await daemon.get('/api/drills')).automatic).toBe(true);

  world.write(SETTINGS, settingsWith([hookFor('guard.sh', { timeout: 20 })]));
  await section.getByText(`Confirmed by Claude Code ${NEW}`).waitFor();

  const { at } = (await drillOf()).facts;
  renameSync(world.path('project/.claude/hooks'), world.path('project/moved'));
  await daemon.until(({ incidents }) => incidents.some(({ kind }) => kind === 'folder-moved'));
  renameSync(world.path('project/moved'), world.path('project/.claude/hooks'));
  await expect.poll(async () => (await drillOf()).facts?.at ?? 0, { timeout: 90_000 }).toBeGreaterThan(at);
});

test('the API takes no binary and no stray folder, and shows a drill that was run in a terminal', async () => {
  const binary = installClaude(NEW);
  await expect(daemon.post('/api/drills', { project: world.project, binary })).rejects.toThrow(/^400/);
  await expect(daemon.post('/api/drills', { project: world.home })).rejects.toThrow(/^404/);

  await daemon.post('/api/drills/automatic', { on: false });
  world.write(SETTINGS, settingsWith([hookFor('guard.sh', { timeout: 30 })]));
  await expect.poll(async () => (await drillOf()).facts).toBeNull();
  await world.run(['drill', '--claude', binary]);
  await daemon.until(({ guards }) => guards[0].findings.some(({ rule }) => rule === 'drill-confirmed'));
  expect((await drillOf()).facts).toMatchObject({ verdict: 'confirmed', version: NEW });
});
