import fc from 'fast-check';
import { expect, test } from 'vitest';
import { HookRuns, toolResultIn } from '../../server/drill/agent/stream.ts';

const maybe = (...values: unknown[]) => fc.oneof(fc.constantFrom(...values), fc.jsonValue({ maxDepth: 1 }));

test('whatever Claude Code prints, a hook has a result only once it has started and answered', () => {
  const message = fc.record({
    hook_event: maybe('PreToolUse'),
    subtype: fc.constantFrom('hook_started', 'hook_response', 'init'),
    hook_id: fc.constantFrom('a', 'b'),
    outcome: maybe('cancelled'),
    exit_code: maybe(0, 2, { valueOf: 1, toString: 1 }),
    stdout: maybe(''),
  });
  const holds = (messages: Record<string, unknown>[]) => {
    const runs = new HookRuns('PreToolUse');
    for (const each of messages) runs.take(each);
    const started = messages.filter(
      ({ hook_event, subtype }) => hook_event === 'PreToolUse' && subtype === 'hook_started',
    );
    expect(runs.results).toHaveLength(new Set(started.map(({ hook_id }) => hook_id)).size);
    for (const run of runs.results.filter((result) => result !== null)) {
      expect(run.stdout).toBeTypeOf('string');
      expect(run.exitCode === null ? run.ending === 'timeout' : Number.isFinite(run.exitCode)).toBe(true);
    }
  };
  fc.assert(fc.property(fc.array(message, { size: 'medium' }), holds), { seed: 8, numRuns: 50 });
});

test("only the call's own result is taken for it, whatever its content", () => {
  const block = fc.record({ type: maybe('tool_result'), tool_use_id: maybe('mine'), content: maybe([{ text: 'x' }]) });
  const holds = (content: Record<string, unknown>[]) => {
    const isThere = content.some(({ type, tool_use_id }) => type === 'tool_result' && tool_use_id === 'mine');
    expect(toolResultIn({ message: { content } }, 'mine')).toEqual(
      isThere ? { text: expect.any(String), isError: false } : null,
    );
  };
  fc.assert(fc.property(fc.array(block), holds), { seed: 8 });
});
