import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { decodeText } from '../../server/claude/document.ts';
import { type Backstop, chooseBackstop } from '../../server/drill/agent/backstop.ts';
import { silencedCommand, silenceFrontmatter, silenceJson } from '../../server/drill/silence.ts';

const groups = (...hooks: object[]) => [{ hooks }];
const command = (text: string) => ({ type: 'command', command: text });
const silenced = (value: unknown) =>
  JSON.parse(silenceJson(Buffer.from(JSON.stringify(value)), 'PreToolUse').toString());

test("only the drilled event's command hooks are left able to run, however a file nests them", () => {
  const hooks = {
    PreToolUse: groups(command('guard.sh'), { type: 'http', url: 'http://127.0.0.1:9/' }),
    Stop: groups({ ...command('notify.sh'), if: '' }),
  };
  const expected = {
    PreToolUse: groups(command('guard.sh'), { type: 'http', url: 'http://127.0.0.1:9/', if: 'GuardwatchNoSuchTool' }),
    Stop: groups({ ...command(silencedCommand('notify.sh')), if: 'GuardwatchNoSuchTool' }),
  };
  expect(silenced({ hooks })).toEqual({ hooks: expected });
  expect(silenced({ plugins: [{ hooks: [hooks] }] })).toEqual({ plugins: [{ hooks: [expected] }] });
});

test('credentials and gateways are blanked, and other variables stay', () => {
  const env = { ANTHROPIC_AUTH_TOKEN: 'x', https_proxy: 'x', CLAUDE_CODE_ENABLE_TELEMETRY: 1, RULES: 'strict' };
  expect(silenced({ apiKeyHelper: 'key.sh', env })).toEqual({
    apiKeyHelper: '',
    env: { ANTHROPIC_AUTH_TOKEN: '', https_proxy: '', CLAUDE_CODE_ENABLE_TELEMETRY: '', RULES: 'strict' },
  });
});

test('what makes a file invalid is kept: its encoding, a comment, a value of the wrong type', () => {
  const text = `// note\n${JSON.stringify({ apiKeyHelper: 4, hooks: { Stop: groups(command('notify.sh')) } })}`;
  const littleEndian = Buffer.from(`\ufeff${text}`, 'utf16le');
  for (const bytes of [
    Buffer.from(text),
    Buffer.from(`\ufeff${text}`),
    littleEndian,
    Buffer.from(littleEndian).swap16(),
  ]) {
    const result = decodeText(silenceJson(bytes, 'PreToolUse'));
    expect(result.encoding).toBe(decodeText(bytes).encoding);
    expect(result.text).toMatch(/^\/\/ note\n\{"apiKeyHelper":4,/);
    expect(result.text).not.toContain('notify.sh');
  }
});

test("any JSON stays JSON, and keeps no other event's command", () => {
  const handler = fc.record(
    { type: fc.constant('command'), command: fc.constant('notify.sh'), if: fc.jsonValue() },
    { requiredKeys: ['type', 'command'] },
  );
  fc.assert(
    fc.property(fc.jsonValue(), fc.array(fc.oneof(handler, fc.jsonValue())), (env, hooks) => {
      expect(JSON.stringify(silenced({ env, hooks: { Stop: [{ hooks }] } }))).not.toContain('notify.sh');
    }),
    { seed: 8 },
  );
});

test("an agent's frontmatter is silenced like settings", () => {
  const value = {
    name: 'careful',
    hooks: { Stop: groups(command('notify.sh')), PreToolUse: groups(command('guard.sh')) },
  };
  const file = `---\n${stringify(value)}---\nBe careful.\n`.replaceAll('\n', '\r\n');
  const [, frontmatter, body] = silenceFrontmatter(Buffer.from(file), 'PreToolUse').toString().split('---');
  expect(parse(frontmatter)).toEqual(silenced(value));
  expect(body).toContain('Be careful.');
});

test('a canary gets only a backstop that was proven and that can hold it', () => {
  const proofs = fc.subarray<Backstop>(['shell', 'prompt', 'hold']);
  fc.assert(
    fc.property(proofs, fc.constantFrom('Bash', 'Write'), fc.boolean(), (proven, tool, hasMods) => {
      const chosen = chooseBackstop({ call: { tool, input: {} }, harmless: false }, new Set(proven), hasMods);
      expect([...proven, null]).toContain(chosen);
      expect(chosen === 'shell' && tool !== 'Bash').toBe(false);
      expect(chosen === 'prompt' && hasMods).toBe(false);
      expect(chosen === null && proven.includes('hold')).toBe(false);
    }),
    { seed: 8 },
  );
});
