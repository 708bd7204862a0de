import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { intoCopy } from '../../server/probe/agent/protocol.ts';
import { mentionsIn } from '../../server/probe/anatomy/mentions.ts';
import { quotedStrings } from '../../server/probe/anatomy/quoted-strings.ts';
import { textsMatching } from '../../server/probe/canaries/patterns.ts';
import { complaintIn } from '../../server/probe/complaints.ts';

const seeded = { seed: 11, numRuns: 300 };
const word = fc.stringMatching(/^[a-z]{2,6}$/);
const scope = { variables: { HOME: '/h', CLAUDE_PROJECT_DIR: '/p' }, cwd: '/p' };
const scripts = (command: string) =>
  mentionsIn(command, 'shell', scope).flatMap((mention) => (mention.kind === 'run' ? mention.path : []));
const codeLike = fc
  .array(
    fc.oneof(
      fc.constantFrom(...'"\'`$(){}[]|&;<>\\/*#\n ='),
      word,
      fc.constantFrom('bash -c ', 'python3 ', 'source ', '$(dirname ', 'case ', '<<'),
    ),
  )
  .map((parts) => parts.join(''));

describe('the scripts in a command', () => {
  test.for([
    ['"$CLAUDE_PROJECT_DIR"/g.sh', '/p/g.sh'],
    ['python3 -u ~/g.py --strict', '/h/g.py'],
    ['uv run --with rich --script ${CLAUDE_PROJECT_DIR:-.}/g.py', '/p/g.py'],
    ['env X=1 timeout 5 node hooks/g.js', '/p/hooks/g.js'],
    ['bash -c \'exec "$HOME/g.sh"\'', '/h/g.sh'],
    ['cd "$HOME" && ./g.sh', '/h/g.sh'],
    ['g="$HOME/g.sh"; [ -x "$g" ] && "$g"', '/h/g.sh'],
    ['jq -r .tool_input.command | npx tsx g.ts', '/p/g.ts'],
  ])('%s', ([command, path]) => expect(scripts(command)).toEqual([path]));

  test.for(['python3 -c "import sys"', 'python3 -m guard', 'npx -y some-guard', '"$UNKNOWN"/g.sh', 'command -v jq'])(
    'none in %s',
    (command) => {
      expect(scripts(command)).toEqual([]);
    },
  );

  test('any text gives absolute paths or nothing', () => {
    fc.assert(
      fc.property(codeLike, (text) => scripts(text).every((path) => path.startsWith('/'))),
      seeded,
    );
  });
});

test('a sample matches the regular expression that it was made from', () => {
  const piece = fc.oneof(
    word,
    fc.constantFrom('\\s+', '\\s*', '.*', '\\d{2,4}', '[^ ]+', '[A-Z0-9]{5}', '\\.', '-?'),
    fc.tuple(word, word).map(([a, b]) => `(${a}|${b})`),
  );
  const pattern = fc.array(piece, { minLength: 1, maxLength: 6 }).map((pieces) => `^${pieces.join('')}`);
  fc.assert(
    fc.property(pattern, fc.constantFrom(' ' as const, 'x' as const), (source, filler) =>
      textsMatching(source, filler).every((text) => new RegExp(source).test(text)),
    ),
    seeded,
  );
});

test('any literal gives a few short samples', () => {
  fc.assert(
    fc.property(codeLike, (text) =>
      textsMatching(text, ' ').every((sample) => sample.length <= Math.max(400, text.length)),
    ),
    seeded,
  );
  expect(textsMatching('((((a{80}){80}){80}){80}){80}\\b', ' ')[0].length).toBeLessThanOrEqual(400);
});

test('strings are found with their lines, and comments are not', () => {
  fc.assert(
    fc.property(fc.array(word, { maxLength: 20 }), (words) => {
      const source = words
        .map((text, index) => `x = ${index % 2 ? `"${text}"` : `'${text}'`} # it's "no string"`)
        .join('\n');
      expect(quotedStrings(source)).toEqual(words.map((text, index) => ({ text, line: index + 1, isRegex: false })));
    }),
    seeded,
  );
});

test.for([
  ['/a/b/x.sh /a/bc /z/a/b "/a/b"', '/c/a/b/x.sh /a/bc /z/a/b "/c/a/b"'],
  ['"$X"/a/b ${X}/a/b ~/a/b', '"$X"/a/b ${X}/a/b ~/a/b'],
  ['PATH=/a/b:/a/b/bin', 'PATH=/c/a/b:/c/a/b/bin'],
])('only whole paths point into a copy: %s', ([text, expected]) => {
  expect(intoCopy(text, { folder: '/c', roots: ['/a/b'] })).toBe(expected);
});

test.for([
  ['g.sh: line 2: jq: command not found', 'program'],
  ["env: 'uv': No such file or directory", 'program'],
  ['Traceback (most recent call last):\n  File "/g.py", line 3\nKeyError: \'x\'', 'crash'],
  ['Error: force pushes are not allowed', undefined],
  ['Permission denied by policy', undefined],
])('a complaint is told from a refusal: %s', ([stderr, kind]) => {
  expect(complaintIn({ stderr, stdout: '' } as never)?.kind).toBe(kind);
});

test('a program that only Windows has is not one that a script needs', () => {
  const mentions = mentionsIn("spawnSync('where'); spawnSync('gh')", 'javascript', scope);
  expect(mentions.filter(({ kind }) => kind === 'program')).toEqual([{ kind: 'program', name: 'gh' }]);
});
