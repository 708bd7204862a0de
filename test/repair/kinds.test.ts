import { expect, test } from 'vitest';
import { applyPlan, undoRun } from '../../server/repair/apply.ts';
import { KINDS } from '../../server/repair/kinds/index.ts';
import { createWorld } from '../support/world.ts';
import { BREAKAGES } from './breakages.ts';
import { mechanic, snapshot } from './support.ts';

test('every kind of repair has a guard that needs it', () => {
  const needed = new Set(Object.values(BREAKAGES).flatMap(({ kinds }) => kinds));
  expect([...needed].sort()).toEqual(KINDS.map(({ id }) => id).sort());
});

test.concurrent.each(Object.entries(BREAKAGES))('%s: mended, and undone', async (_, { files, project, kinds }) => {
  const world = createWorld(files);
  const { db, plan } = mechanic(world, world.path(project ?? 'project'));
  const original = snapshot(world);

  const planned = await plan();
  expect(planned.withheld).toEqual([]);
  expect(planned.repairs.map(({ kind }) => kind)).toEqual(kinds);
  expect(planned.forecasts).toMatchObject([{ after: 'protected' }]);
  expect(snapshot(world)).toEqual(original);

  const run = applyPlan(db, planned);
  expect(snapshot(world)).not.toEqual(original);
  undoRun(db, run);
  expect(snapshot(world)).toEqual(original);
});
