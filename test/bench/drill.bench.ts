import { isDeepStrictEqual } from 'node:util';
import { play, SCENARIOS } from '../drill/scenarios.ts';
import { drillWorld, NEW, OLD, runDrill } from '../drill/support.ts';
import { threeGuards } from '../support/guards.ts';
import { type Figure, medians } from './measure.ts';

async function drillThreeGuards(world = drillWorld(threeGuards({ onFailure: 'block' }))) {
  const { result } = await runDrill(world);
  const confirmed = result.guards.filter(({ verdict }) => verdict === 'confirmed');
  if (confirmed.length !== 3 || result.missingScript.length !== 3) throw new Error(JSON.stringify(result));
}

export async function* measure(): AsyncGenerator<Figure> {
  const probed = drillWorld(threeGuards({ onFailure: 'block' }));
  await probed.run(['check']);
  const [first, later] = await medians(3, drillThreeGuards, () => drillThreeGuards(probed));
  yield { name: 'drill of three guards, their first probes included', value: first / 1000, unit: 's', atMost: 5 };
  yield { name: 'drill of three guards that were probed before', value: later / 1000, unit: 's', atMost: 5 };

  const wrong: string[] = [];
  for (const version of [OLD, NEW]) {
    for (const scenario of SCENARIOS) {
      const { result, before, after } = await play(scenario, version);
      const observed = result.calls.map((call) => call.observed);
      if (!isDeepStrictEqual([observed, after], [scenario.observed[version], before]))
        wrong.push(`${scenario.name} on ${version}`);
    }
  }
  const total = 2 * SCENARIOS.length;
  yield {
    name: 'set-ups observed rightly, with no file changed',
    value: total - wrong.length,
    unit: `of ${total}`,
    atLeast: total,
    note: wrong.join(', '),
  };
}
