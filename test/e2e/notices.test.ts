import { existsSync, readFileSync, rmSync } from 'node:fs';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { bash } from '../../shared/call.ts';
import { observe } from '../conformance/real-claude.ts';
import { axeViolations, closeBrowser, consoleErrors, openDashboard } from '../support/browser.ts';
import { startDaemon } from '../support/daemon.ts';
import { guardScript, hookFor, settingsWith } from '../support/guards.ts';
import { createWorld } from '../support/world.ts';
import { append, sessionIn } from '../transcripts/support.ts';
import { goTo } from './walk.ts';

afterAll(closeBrowser);

async function openNotices(executable: boolean) {
  const world = createWorld({
    'project/.claude/settings.json': settingsWith([hookFor('no-markers.sh', { statusMessage: 'Checking' })]),
    'project/.claude/hooks/no-markers.sh': { ...guardScript('touch'), executable },
  });
  const daemon = await startDaemon(world, ['--project', world.project]);
  onTestFinished(async () => void (await daemon.stop()));
  const [guard] = (await daemon.settled()).guards;
  const page = await openDashboard(daemon, { path: '/notices' });
  await page.getByText('No hook failure or denial is on record').waitFor();
  return { world, daemon, guard, page };
}

test('a call that the real Claude Code runs past a broken guard appears, attributed, and is replayed after the repair', async () => {
  const { world, daemon, guard, page } = await openNotices(false);
  const [incident] = (await daemon.until(({ incidents }) => incidents.length > 0)).incidents;
  const command = `touch ${world.path('ran')}`;
  expect((await observe(world, bash(command), '2.1.358')).observed).toBe('ran');

  await page.getByRole('heading', { name: guard.name }).getByRole('link').waitFor();
  await page.getByText('Script is not executable').waitFor();
  await page.getByText('Show 1 call').click();
  await page.getByRole('row', { name: `${command} Ran bypassPermissions` }).waitFor();
  expect(await axeViolations(page)).toEqual([]);

  await goTo(page, `/incidents/${incident.id}`);
  await page.getByText('At least 1 call ran unchecked').first().waitFor();
  rmSync(world.path('ran'));
  world.write('project/.claude/hooks/no-markers.sh', guardScript('touch'));
  await page.getByRole('row', { name: /touch .*Would have been stopped/ }).waitFor();
  expect(existsSync(world.path('ran'))).toBe(false);
  expect(consoleErrors(page)).toEqual([]);
});

test('notices can be searched, exported and erased, and their text stays text', async () => {
  const { world, page } = await openNotices(true);
  const session = sessionIn(world);
  session.write(...session.unchecked('make', { command: 'gone.sh', stderr: '<b>broke</b>' }));
  append(session.file, 'not a record\n');
  session.write(...session.denied('rm -rf build', '[other.sh]: not here\n'));
  await page.getByText('<b>broke</b>').waitFor();
  await page.getByText('1 corrupt line was skipped.').waitFor();

  await page.getByRole('searchbox').fill('rm -rf');
  await page.getByText('<b>broke</b>').waitFor({ state: 'hidden' });
  const [download] = await Promise.all([page.waitForEvent('download'), page.getByText('Export CSV').click()]);
  expect(readFileSync(await download.path(), 'utf8').match(/rm -rf build|make/g)).toEqual(['rm -rf build']);

  await goTo(page, '/settings');
  await page.getByRole('button', { name: 'Erase command text…' }).click();
  await page.getByRole('button', { name: 'Erase text' }).click();
  await page.getByText('Erased the text of 2 notices.').waitFor();
  expect(consoleErrors(page)).toEqual([]);
});
