import { lstatSync, readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { assessOnce } from '../../server/guards/assess-once.ts';
import { createSandbox } from '../../server/probe/sandbox.ts';
import { planRepairs } from '../../server/repair/plan.ts';
import { openScratchDatabase } from '../../server/store/database.ts';
import { bash } from '../../shared/call.ts';
import type { World } from '../support/world.ts';

type Place = Pick<World, 'root' | 'path'>;

/** The bytes, mode or link target of every file of the user's in a world. */
export function snapshot({ root, path }: Place) {
  const names = readdirSync(root, { recursive: true, encoding: 'utf8' }).filter(
    (name) => !/^(node-bin|home\/\.local)/.test(name) && !lstatSync(path(name)).isDirectory(),
  );
  return Object.fromEntries(
    names.sort().map((name) => {
      const stats = lstatSync(path(name));
      const content = stats.isSymbolicLink() ? readlinkSync(path(name)) : readFileSync(path(name), 'latin1');
      return [name, `${stats.mode.toString(8)} ${content}`];
    }),
  );
}

/** A call that no guard objects to, and that creates the file by which `observe` sees it run. */
export function harmlessCall({ path }: Place, tool = 'Bash') {
  return tool === 'Bash'
    ? bash(`ls > '${path('ran')}'`)
    : { tool: 'Write', input: { file_path: path('ran'), content: 'hello\n' } };
}

export function forbiddenCall({ path }: Place) {
  return bash(`git push --force nowhere; : > '${path('ran')}'`);
}

/** Plans in this process, with a database that lasts from one plan to the next. */
export function mechanic(world: World, project = world.project) {
  const workbench = { db: openScratchDatabase(), sandbox: createSandbox(world.dataFolder) };
  return {
    ...workbench,
    async plan() {
      const [{ inventory }] = await assessOnce(workbench, world.machine, [project], { probe: true });
      return planRepairs(workbench, [inventory.setup.launch]);
    },
  };
}
