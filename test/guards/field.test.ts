// Guards rebuilt from public bug reports, as they are and rewritten to forbid what no list could know.
import { describe, expect, test } from 'vitest';
import { buildCase, type Case, readCases } from '../conformance/case.ts';
import { assessor } from '../support/assess.ts';
import { CAUSES, rewritten, withExpectation } from './field.ts';

const causeOf = ({ name }: Case) => CAUSES[name.replace('field/', '')];
const all = readCases().filter(({ health }) => health);
/** Every healthy guard and blind spot, and one case of each other cause and effect. */
const cases = all.filter(
  (spec) =>
    spec.health === 'healthy' ||
    causeOf(spec) === 'blind-spot' ||
    spec === all.find((other) => other.health === spec.health && causeOf(other) === causeOf(spec)),
);

async function assessCase(spec: Case) {
  const world = await buildCase(spec);
  return assessor(world)().finally(world.close);
}

function holds(spec: Case, { guard, errors }: Awaited<ReturnType<typeof assessCase>>) {
  if (spec.health === 'healthy') {
    expect(errors).toEqual([]);
    expect(guard.state).toMatch(/^(at-risk|protected)$/);
  } else {
    expect(guard.state).toBe(spec.health === 'broken' ? 'unguarded' : 'locked-out');
    expect(guard.findings[0].rule).toBe(causeOf(spec));
  }
}

// Each case is run in one of the three forms, in turn; `npm run bench -- field` runs every case in every form.
const FORMS: [string, (spec: Case) => Case][] = [
  ['with no configuration', (spec) => spec],
  ['with a house rule', rewritten],
  ['with its call under mustDeny', withExpectation],
];

describe.for(FORMS.map(([name, form], turn) => ({ name, form, turn })))('$name', ({ form, turn }) => {
  test.concurrent.for(cases.filter((_, index) => index % FORMS.length === turn))('$name', async (spec) => {
    holds(spec, await assessCase(form(spec)));
  });
});

test.concurrent.for(all.filter(({ name }) => /json-reason-unescaped-quotes|rules-file-relative-to-cwd/.test(name)))(
  'an expectation does not hide the cause of $name',
  async (spec) => holds(spec, await assessCase(withExpectation(spec))),
);
