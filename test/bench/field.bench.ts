import { buildCase, type Case, readCases } from '../conformance/case.ts';
import { CAUSES, rewritten, withExpectation } from '../guards/field.ts';
import { assessor } from '../support/assess.ts';
import type { Figure } from './measure.ts';

const FORMS: [string, (spec: Case) => Case][] = [
  ['no configuration', (spec) => spec],
  ['made-up commands', rewritten],
  ['call under mustDeny', withExpectation],
];

export async function* measure(): AsyncGenerator<Figure> {
  for (const [form, change] of FORMS) {
    const wrong = { broken: [] as string[], healthy: [] as string[] };
    const cases = readCases().filter(({ health }) => health);
    for (const spec of cases) {
      const world = await buildCase(change(spec));
      const { guard, errors } = await assessor(world)();
      const name = spec.name.replace('field/', '');
      if (spec.health !== 'healthy' && !(errors.includes(CAUSES[name]) && guard.findings[0].rule === CAUSES[name]))
        wrong.broken.push(name);
      if (spec.health === 'healthy' && (errors.length > 0 || !/at-risk|protected/.test(guard.state)))
        wrong.healthy.push(name);
    }
    const healthy = cases.filter(({ health }) => health === 'healthy').length;
    const share = (missed: string[], all: number) => ({
      value: 100 * (1 - missed.length / all),
      unit: '%',
      note: `of ${all} ${missed.join(' ')}`,
    });
    yield {
      name: `${form}: broken guards with the right cause`,
      atLeast: 85,
      ...share(wrong.broken, cases.length - healthy),
    };
    yield { name: `${form}: healthy guards proven, with no error`, atLeast: 100, ...share(wrong.healthy, healthy) };
  }
}
