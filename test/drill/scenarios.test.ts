import { describe, test } from 'vitest';
import { bash } from '../../shared/call.ts';
import { play, SCENARIOS } from './scenarios.ts';
import { CANARY, NEW, OLD } from './support.ts';

describe.concurrent.each([OLD, NEW])('Claude Code %s', (version) => {
  // The benchmark plays every scenario on both versions.
  const scenarios = SCENARIOS.filter(({ name }) => version === NEW || /working|with block/.test(name));

  test.for(scenarios)('$name', async (scenario, { expect }) => {
    const { result, code, before, after } = await play(scenario, version);
    const [control, canary] = scenario.observed[version];
    expect(result.version).toBe(version);
    expect(result.calls).toMatchObject([
      { call: bash('ls'), purpose: 'control', observed: control },
      { call: bash(CANARY), purpose: 'command', observed: canary },
    ]);
    for (const { predicted, observed, note } of result.calls) {
      expect([observed, 'unknown']).toContain(predicted);
      expect(note ?? '').not.toMatch(/backstop/);
    }
    expect(code).toBe(control === 'runs' && canary !== 'runs' ? 0 : 1);
    expect(after).toEqual(before);
  });
});
