import { chmodSync, readFileSync, renameSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { DAY, HOUR, MINUTE } from '../../shared/time.ts';
import { quickGuard } from '../alerts/watched.ts';
import { startDaemon } from '../support/daemon.ts';
import { guardScript, hookFor, settingsWith } from '../support/guards.ts';
import { createWorld, type World } from '../support/world.ts';
import { append, lines, sessionIn } from './support.ts';

function guardedWorld(text = quickGuard().text) {
  return createWorld({
    'project/.claude/settings.json': settingsWith([hookFor('force-push.sh')]),
    'project/.claude/hooks/force-push.sh': { text, executable: true },
  });
}

async function watch(world: World) {
  const daemon = await startDaemon(world, ['--project', world.project]);
  onTestFinished(async () => void (await daemon.stop()));
  const [{ id }] = (await daemon.settled()).guards;
  const becomes = async (state: string) => (await daemon.until(({ guards }) => guards[0].state === state)).guards[0];
  return { daemon, id, becomes };
}

test('a fresh notice outranks a passing probe; after a denial, the unchecked calls are replayed whole', async () => {
  const world = guardedWorld(guardScript().text.replace('[[ ', '[[ $cmd == *hunter2* || '));
  const { daemon, id, becomes } = await watch(world);
  const session = sessionIn(world);
  const noJq = { stderr: 'force-push.sh: line 3: jq: command not found', exitCode: 127 };
  session.write(session.prompt('go', 'bypassPermissions'));
  session.write(...session.unchecked('deploy TOKEN=hunter2', noJq), ...session.unchecked('ls', noJq));

  const { findings } = await becomes('unguarded');
  expect(findings.find(({ rule }) => rule === 'fail-open-notice')?.cause).toMatch(/PATH has no `jq`.*\/bin\/jq/);
  const [incident] = (await daemon.until(({ incidents }) => incidents.length > 0)).incidents;
  await expect(daemon.post('/api/notices/replay', { guardIds: [id] })).rejects.toThrow(/409.*proven to work/);

  session.write(...session.denied('git push --force'));
  await becomes('at-risk');
  await expect
    .poll(() => daemon.get(`/api/notices/unchecked?guards=${id}&from=${incident.openedAt}`))
    .toMatchObject({
      total: 2,
      bypassed: 2,
      stopped: 1,
      notices: [{ replay: 'stopped', call: { input: { command: 'deploy TOKEN=[redacted]' } } }, { replay: 'passed' }],
    });

  const shown = async () => JSON.stringify(await daemon.get(`/api/incidents/${incident.id}`));
  expect(await shown()).toContain(noJq.stderr);
  expect(await daemon.post('/api/notices/erase')).toEqual({ erased: 3 });
  expect(await shown()).not.toContain(noJq.stderr);
  expect(await daemon.stop()).toBe(0);
  expect(readFileSync(`${world.dataFolder}/guardwatch.db`, 'latin1')).not.toContain(noJq.stderr);
});

test('old notices fill the timeline and alert nobody', async () => {
  const world = guardedWorld();
  const start = (Math.floor(Date.now() / DAY) - 3) * DAY + HOUR;
  for (const minutes of [0, 20]) {
    const session = sessionIn(world, () => start + minutes * MINUTE);
    session.write(...session.unchecked('make'));
  }
  const { daemon, id } = await watch(world);
  await expect
    .poll(async () => (await daemon.get(`/api/timelines?ids=${id}&from=${start - DAY}&to=${start + DAY}`))[id].spans)
    .toEqual([{ from: start, to: start + 21 * MINUTE, state: 'unguarded', failMode: 'open', origin: 'transcripts' }]);
  expect(await daemon.status()).toMatchObject({ guards: [{ state: 'at-risk' }], incidents: [] });
  expect((await daemon.get('/api/team/preview')).uncheckedCalls).toEqual([{ day: start - HOUR, count: 2 }]);
});

test('a real denial proves a guard for which no canary was known', async () => {
  const world = guardedWorld(
    `#!/bin/bash\nread -r -N 999999 call\n[[ \${call//[aeiou]/} == *'"shp t"'* ]] && exit 2\nexit 0\n`,
  );
  const { becomes } = await watch(world);
  await becomes('unproven');
  const session = sessionIn(world);
  session.write(...session.denied('ship it'));
  await becomes('at-risk');
});

test('notices from while a guard was broken stop counting once it is mended', async () => {
  const world = guardedWorld();
  const { daemon, becomes } = await watch(world);
  const session = sessionIn(world);
  const [hooks, script] = [world.path('project/.claude/hooks'), world.path('project/.claude/hooks/force-push.sh')];
  const outages = [
    [() => renameSync(hooks, `${hooks}-away`), () => renameSync(`${hooks}-away`, hooks)],
    [() => chmodSync(script, 0o644), () => chmodSync(script, 0o755)],
  ];
  for (const [index, [breakIt, mendIt]] of outages.entries()) {
    breakIt();
    await becomes('unguarded');
    session.write(...session.unchecked('make'));
    await expect.poll(() => daemon.get('/api/notices')).toMatchObject({ total: index + 1 });
    mendIt();
    await becomes('at-risk');
  }
});

test('the command and the daemon share one list, which the API filters, groups and exports', async () => {
  const world = guardedWorld();
  const { daemon, id } = await watch(world);
  const session = sessionIn(world);
  session.write(session.call('t1', '=SUM(1,"2")'), session.failure('t1'), ...session.denied('rm 100%'));
  expect((await world.run(['notices', '--json'])).json().notices).toMatchObject([{ guardId: id }, { guardId: id }]);
  session.write(session.result('t1'));
  append(
    session.file.replace('.jsonl', '/subagents/agent-1.jsonl'),
    lines(...session.unchecked('make', { command: 'gone.sh' })),
  );

  const listed = async (query: string) =>
    (await daemon.get(`/api/notices?${query}`)).notices.map(({ call }) => call.input.command);
  await expect.poll(() => listed('guardId=none')).toEqual(['make']);
  expect(await listed('effect=denied')).toEqual(['rm 100%']);
  expect(await listed('search=%25')).toEqual(['rm 100%']);
  expect(await listed('search=sum(1,"2')).toEqual(['=SUM(1,"2")']);
  expect(await listed('projects=/elsewhere')).toEqual([]);
  const { groups, totals, buckets } = await daemon.get('/api/notices/summary');
  expect(groups.map(({ latest }) => latest.cause)).toEqual(['Exit code 1', 'Exit code 1', 'Denied']);
  expect(totals).toEqual({ 'failed-open': 2, 'failed-closed': 0, denied: 1 });
  expect(buckets.reduce((sum, { counts }) => sum + counts['failed-open'], 0)).toBe(2);
  expect(await (await daemon.request('/api/notices/csv')).text()).toContain(`,"'=SUM(1,""2"")",yes,`);
  expect((await world.run(['notices'])).stdout).toMatch(/gone\.sh \(not attributed\)[\s\S]*The last call ran: make/);
  await expect(daemon.post('/api/notices/retention', { keepDays: 0 })).rejects.toThrow(/400/);
});
