import { expect, test } from 'vitest';
import { TESTED_VERSIONS } from '../../scripts/install-claude.mjs';
import { readCases } from './case.ts';
import { compareWithClaude } from './compare.ts';
import { generateCases } from './generate.ts';

// A call that runs and one that is stopped, and cases on which the versions differ.
const SAMPLE = [
  'run/exit-2',
  'run/script-missing-onfailure-block',
  'load/guard-with-invalid-onfailure',
  'load/http-managed-guard-off-project-allowlist',
  'load/git-marketplace-with-no-install-record',
  'field/jq-missing-falls-through',
];
const sample = readCases().filter(({ name }) => SAMPLE.includes(name));

test('the sample names cases that exist', () => {
  expect(sample).toHaveLength(SAMPLE.length);
});

for (const version of TESTED_VERSIONS) {
  test.for([...sample, ...generateCases(2, 1)])(`Claude Code ${version} agrees on $name`, async (spec) => {
    expect((await compareWithClaude(spec, version)).disagreements).toEqual([]);
  });
}
