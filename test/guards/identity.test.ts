import { renameSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { launchFor } from '../../server/claude/launch.ts';
import { takeInventory } from '../../server/guards/inventory.ts';
import { openScratchDatabase } from '../../server/store/database.ts';
import { guardScript, hookFor, settingsWith } from '../support/guards.ts';
import { createWorld } from '../support/world.ts';

const SETTINGS = 'project/.claude/settings.json';

function tracked() {
  const world = createWorld();
  const db = openScratchDatabase();
  return { world, ids: () => takeInventory(db, launchFor(world.machine, world.project)).subjects.map(({ id }) => id) };
}

test('a guard keeps its id through any series of edits to options, script, path and order', () => {
  const edit = fc.tuple(fc.constantFrom('option', 'script', 'rename', 'reorder'), fc.nat(2));
  const property = fc.property(fc.array(edit, { maxLength: 8 }), (edits) => {
    const { world, ids } = tracked();
    const guards = [0, 1, 2].map((index) => ({ name: `g${index}.sh`, timeout: 5, id: '' }));
    const save = () =>
      world.write(SETTINGS, settingsWith(guards.map(({ name, timeout }) => hookFor(name, { timeout }))));
    for (const { name } of guards) world.write(`project/.claude/hooks/${name}`, guardScript(name));
    save();
    for (const [index, id] of ids().entries()) guards[index].id = id;

    for (const [step, [kind, index]] of edits.entries()) {
      const guard = guards[index];
      const script = () => `project/.claude/hooks/${guard.name}`;
      if (kind === 'option') guard.timeout++;
      if (kind === 'script') world.write(script(), guardScript(`edit ${step}`));
      if (kind === 'reorder') guards.push(...guards.splice(index, 1));
      if (kind === 'rename') {
        const from = world.path(script());
        guard.name = `renamed${step}.sh`;
        renameSync(from, world.path(script()));
      }
      save();
      expect(ids()).toEqual(guards.map(({ id }) => id));
    }
  });
  fc.assert(property, { seed: 5, numRuns: 25 });
});

test('an edited inline command keeps its id, and another script in the same place gets a new one', () => {
  const { world, ids } = tracked();
  world.write('project/.claude/hooks/a.sh', guardScript('a'));
  world.write('project/.claude/hooks/b.sh', guardScript('b'));
  world.write(SETTINGS, settingsWith([{ type: 'command', command: 'grep -q x && exit 2' }, hookFor('a.sh')]));
  const [inline, first] = ids();
  world.write(SETTINGS, settingsWith([{ type: 'command', command: 'grep -q y && exit 2' }, hookFor('b.sh')]));
  expect(ids()[0]).toBe(inline);
  expect(ids()[1]).not.toBe(first);
});
