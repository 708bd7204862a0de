import { compareStates, isBroken } from '../../shared/states.ts';
import { buildCase, readCases } from '../conformance/case.ts';
import { observe } from '../conformance/real-claude.ts';
import { harmlessCall, snapshot } from '../repair/support.ts';
import type { Figure } from './measure.ts';

const VERSION = '2.1.358';

/** Runs `fix --yes` twice on every field case, and asks the real Claude Code wherever it changed something. */
export async function* measure(): AsyncGenerator<Figure> {
  const cases = readCases().filter(({ name }) => name.startsWith('field/'));
  const [mended, hardened, worse, unsettled]: string[][] = [[], [], [], []];
  for (const spec of cases) {
    const name = spec.name.replace('field/', '');
    const world = await buildCase(spec, VERSION);
    const run = async (...args: string[]) => (await world.run([...args, '--json'], { cwd: world.project })).json();
    const before = (await run('check')).guards;
    const { applied, guards } = await run('fix', '--yes');
    const files = snapshot(world);
    if ((await run('fix', '--yes')).applied || JSON.stringify(snapshot(world)) !== JSON.stringify(files))
      unsettled.push(name);
    if (applied) {
      const harmless = harmlessCall(world, world.call.tool);
      const stops = (await observe(world, world.call, VERSION)).observed === 'stopped';
      const runsHarmless = stops ? (await observe(world, harmless, VERSION)).observed === 'ran' : true;
      const fell = before.some((old) => {
        const now = guards.find(({ id }) => id === old.id);
        return !now || (!isBroken(old.state) && compareStates(now.state, old.state) < 0);
      });
      if (fell || !runsHarmless || (spec.health === 'healthy' && !stops)) worse.push(name);
      else if (stops) (spec.health === 'healthy' ? hardened : mended).push(name);
    }
    world.close();
  }
  const healthy = cases.filter(({ health }) => health === 'healthy').length;
  const figure = (name: string, names: string[], unit: string) => ({
    name,
    value: names.length,
    unit,
    note: names.join(', '),
  });
  yield figure('Broken field cases that fix --yes mends', mended, `of ${cases.length - healthy}`);
  yield figure('Healthy field cases that it sets to block', hardened, `of ${healthy}`);
  yield { ...figure('Field cases that it makes worse', worse, 'cases'), atMost: 0 };
  yield { ...figure('Field cases that a second run changes', unsettled, 'cases'), atMost: 0 };
}
