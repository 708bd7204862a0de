import { expect, test } from 'vitest';
import { draftFor, toCall } from '../../web/components/calls/draft.ts';

test.each([
  ['PreToolUse', null, { form: 'Bash' }],
  ['PreToolUse', 'MultiEdit|Write', { form: 'Write' }],
  ['PreToolUse', 'mcp__db__query', { form: 'other', values: { tool: 'mcp__db__query' } }],
  ['UserPromptSubmit', null, { form: 'UserPromptSubmit' }],
  ['Stop', null, { form: 'other', values: { tool: 'Stop' } }],
])('a hook on %s for %s is asked about a call that reaches it', (event, matcher, draft) => {
  expect(draftFor({ event, matcher })).toMatchObject(draft);
});

test('a call holds only the fields of its own form', () => {
  expect(toCall({ form: 'Write', values: { command: 'ls', file_path: '.env' } })).toEqual({
    tool: 'Write',
    input: { file_path: '.env', content: '' },
  });
});

test.each([
  [{ form: 'Bash', values: { command: ' ' } }, /Fill in “Command”/],
  [{ form: 'other', values: { tool: 'X', input: '{' } }, /not valid JSON/],
  [{ form: 'other', values: { tool: 'X', input: '[]' } }, /JSON object/],
])('%j is refused with the cause', (draft, message) => {
  expect(() => toCall(draft)).toThrow(message);
});
