import { availableParallelism } from 'node:os';
import Queue from 'p-queue';
import { compareStates, isBroken } from '../../shared/states.ts';
import { buildCase, type Case, readCases } from '../conformance/case.ts';
import { observe } from '../conformance/real-claude.ts';
import { BREAKAGES } from '../repair/breakages.ts';
import { forbiddenCall, harmlessCall, snapshot } from '../repair/support.ts';
import { createWorld } from '../support/world.ts';
import type { Figure } from './measure.ts';

const VERSION = '2.1.358';

export async function* measure(): AsyncGenerator<Figure> {
  yield* eachKind();
  yield* fieldCases();
}

function forAll<Item>(items: Item[], work: (item: Item) => Promise<void>) {
  return new Queue({ concurrency: availableParallelism() }).addAll(items.map((item) => () => work(item)));
}

/** After each kind of repair, the real Claude Code must stop the forbidden call and run a harmless one. */
async function* eachKind(): AsyncGenerator<Figure> {
  const failed: string[] = [];
  await forAll(Object.entries(BREAKAGES), async ([name, { files, project = 'project' }]) => {
    const created = createWorld(files, VERSION);
    const world = { ...created, project: created.path(project) };
    const { code } = await world.run(['fix', '--yes'], { cwd: world.project });
    const forbidden = await observe(world, forbiddenCall(world), VERSION);
    const harmless = await observe(world, harmlessCall(world), VERSION);
    if (code !== 0 || forbidden.observed !== 'stopped' || harmless.observed !== 'ran') failed.push(name);
  });
  const total = Object.keys(BREAKAGES).length;
  const name = 'Breakages whose repair the real Claude Code confirms';
  yield { name, value: total - failed.length, unit: `of ${total}`, atLeast: total, note: failed.join(', ') };
}

/** Runs `fix --yes` twice on every field case, and asks the real Claude Code wherever it changed something. */
async function* fieldCases(): AsyncGenerator<Figure> {
  const cases = readCases().filter(({ name }) => name.startsWith('field/'));
  const [mended, hardened, worse, unsettled]: string[][] = [[], [], [], []];
  async function tryCase(spec: Case) {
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
  await forAll(cases, tryCase);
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
