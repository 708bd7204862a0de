import fc from 'fast-check';
import { expect, test } from 'vitest';
import { launchFor } from '../../server/claude/launch.ts';
import { readExpectations } from '../../server/guards/expectations.ts';
import { createWorld } from '../support/world.ts';

test('whatever guardwatch.json holds, each entry becomes a call or is named as a mistake', () => {
  const world = createWorld();
  const launch = launchFor(world.machine, world.project);
  const read = (bytes: Buffer) => {
    world.write('project/.claude/guardwatch.json', bytes);
    return readExpectations(launch);
  };
  const call = fc.record({
    tool: fc.constantFrom('Bash', 'write', 'Read', 'UserPromptSubmit', 'constructor', ''),
    input: fc.dictionary(fc.constantFrom('command', 'file_path', 'prompt', '__proto__'), fc.jsonValue({ maxDepth: 1 })),
  });
  const entries = fc.array(fc.oneof(fc.jsonValue({ maxDepth: 1 }), call));
  const property = fc.property(entries, fc.nat(), (mustDeny, cutAt) => {
    const bytes = Buffer.from(JSON.stringify({ mustDeny }));
    const { expectations, expectationErrors } = read(bytes);
    expect(expectations.length + expectationErrors.length).toBe(mustDeny.length);
    const halfSaved = read(bytes.subarray(0, 1 + (cutAt % (bytes.length - 1))));
    expect([halfSaved.expectations.length, halfSaved.expectationErrors.length]).toEqual([0, 1]);
  });
  fc.assert(property, { seed: 2, numRuns: 200 });
});

test('a key that every object inherits is a mistake like any other', () => {
  const world = createWorld({ 'project/.claude/guardwatch.json': { json: { constructor: ['ls'] } } });
  expect(readExpectations(launchFor(world.machine, world.project))).toMatchObject({
    expectations: [],
    expectationErrors: [{ cause: expect.stringContaining('not a known key') }],
  });
});
