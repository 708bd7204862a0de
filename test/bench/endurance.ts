// Too slow for `npm run bench`. After a build: npx tsx test/bench/endurance.ts crashes [COUNT] | soak [MINUTES]
import assert from 'node:assert/strict';
import { chmodSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { MINUTE } from '../../shared/time.ts';
import { churn, crashUnderChurn, seededRandom } from '../daemon/crashes.ts';
import { guardedProject } from '../daemon/support.ts';
import { startDaemon } from '../support/daemon.ts';
import { startReceiver } from '../support/receiver.ts';
import { removeScratchFolders } from '../support/scratch.ts';
import { createWorld } from '../support/world.ts';
import { descriptors, memoryMb } from './daemon-gauges.ts';
import { percentile } from './measure.ts';

const random = seededRandom(2);

/** Beside the churn, one more project breaks for good before every tenth crash, and each of those must be announced. */
async function crashes(count = 100) {
  const victims = Array.from({ length: Math.ceil(count / 10) }, (_, index) => `victim-${index}`);
  const world = createWorld(Object.assign({}, ...['project', ...victims].map((name) => guardedProject(name))));
  const receiver = await startReceiver();
  await world.run(['alerts', 'add', 'webhook', receiver.url]);
  const first = await startDaemon(
    world,
    victims.flatMap((name) => ['--project', world.path(name)]),
  );
  const { guards } = await first.settled();
  await first.stop();
  for (let round = 0; round < count; round++) {
    if (round % 10 === 0) chmodSync(world.path(victims[round / 10], '.claude/hooks/guard.sh'), 0o644);
    await crashUnderChurn(world, random);
  }
  const last = await startDaemon(world);
  await sleep(10_000);
  await last.stop();
  receiver.close();
  const heard = JSON.stringify(receiver.taken());
  assert.deepEqual(
    guards.filter(({ id, project }) => project !== world.project && !heard.includes(id)),
    [],
  );
  console.log(`${count} crashes: the database stayed whole, no spans overlap, and no span or alert was lost`);
}

async function soak(minutes = 20) {
  const world = createWorld(guardedProject('project'));
  const daemon = await startDaemon(world);
  const samples: { memory: number; descriptors: number }[] = [];
  try {
    for (const end = Date.now() + minutes * MINUTE; Date.now() < end; await sleep(random() * 1000)) {
      churn(world, random);
      const stream = await daemon.request('/api/events');
      const { guards } = await daemon.get('/api/overview');
      await daemon.get(`/api/timelines?ids=${guards[0].id}`);
      await stream.body?.cancel();
      samples.push({ memory: memoryMb(daemon), descriptors: descriptors(daemon) });
    }
  } finally {
    await daemon.stop();
  }
  for (const [name, slack] of [
    ['memory', 10],
    ['descriptors', 5],
  ] as const) {
    const quarter = (index: number) => samples.slice((index * samples.length) / 4, ((index + 1) * samples.length) / 4);
    const medians = [0, 1, 2, 3].map((index) =>
      Math.round(
        percentile(
          quarter(index).map((sample) => sample[name]),
          50,
        ),
      ),
    );
    console.log(`${name} by quarter of the run, over ${samples.length} changes: ${medians.join(', ')}`);
    assert.ok(medians[3] <= medians[1] + slack, `${name} grows`);
  }
}

const [name, amount] = process.argv.slice(2);
const run = { crashes, soak }[name];
assert.ok(run, 'Say crashes or soak.');
await run(amount ? Number(amount) : undefined).finally(removeScratchFolders);
