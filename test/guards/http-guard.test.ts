import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { launchFor } from '../../server/claude/launch.ts';
import { assessProject } from '../../server/guards/assess-project.ts';
import { examine } from '../../server/guards/examine.ts';
import { takeInventory } from '../../server/guards/inventory.ts';
import { readEvidence, saveEvidence } from '../../server/store/evidence.ts';
import { DAY } from '../../shared/time.ts';
import { assessor } from '../support/assess.ts';
import { settingsWith } from '../support/guards.ts';
import { createWorld } from '../support/world.ts';

test('an http guard that only takes connections stays proven for a day, and no longer', async () => {
  const server = createServer(async (request, response) =>
    response.end((await text(request)).includes('rm -rf') ? '{"decision":"block"}' : '{}'),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  const world = createWorld({
    'project/.claude/settings.json': settingsWith([{ type: 'http', url, onFailure: 'block' }]),
  });
  const assess = assessor(world);
  await assess();
  const { db } = assess.workbench;
  const inventory = takeInventory(db, launchFor(world.machine, world.project));
  const [subject] = inventory.subjects;
  const onTimer = async () => {
    await examine(assess.workbench, inventory, subject, 'timer');
    return assessProject(db, inventory).guards[0].state;
  };
  expect(await onTimer()).toBe('protected');

  saveEvidence(db, subject.id, subject.fingerprint, {
    ...readEvidence(db, subject.id, subject.fingerprint),
    at: Date.now() - 2 * DAY,
  });
  expect(await onTimer()).toBe('unproven');
});
