import fc from 'fast-check';
import { expect, test } from 'vitest';
import { redact } from '../../shared/redact.ts';

// Made up, and put together here so that no scanner takes this file for a leak.
const BODY = 'a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8';
const PREFIXES = ['sk-ant-oat01-', 'sk-', 'sk_live_', 'ghp_', 'github_pat_', 'glpat-', 'xoxb-', 'npm_', 'AIza', 'eyJ'];

test.each(PREFIXES)('a token that begins %s', (prefix) => {
  expect(redact(`echo ${prefix}${BODY} > key`)).toBe('echo [redacted] > key');
  expect(redact(`"line\\n${prefix}${BODY}"`)).toBe('"line\\n[redacted]"');
});

// What stands between « and » must go.
test.each([
  'DB_PASSWORD=«hunter2» make',
  'export API_KEY="«two words»"; make',
  "PGPASSWORD='«a;b»' psql",
  'AWS_SECRET_ACCESS_KEY=«wJalr/K7MDENG+bPx» aws s3 ls',
  'STRIPE_KEY=«abc123» make',
  'tool --password=«hunter2» --verbose',
  'tool --api-key «abc123» run',
  'curl -H "Authorization: Bearer «abcdef»" https://example.com',
  'curl -H "X-Api-Key: «abc123def»" https://example.com',
  "curl -H 'Cookie: «a=1; b=2»' https://example.com",
  'curl -s -u admin:«hunter2» https://example.com',
  'curl "https://example.com/?access_token=«abc123»&page=2"',
  'git clone https://user:«p@ss»@example.com/repo.git',
  'psql postgres://app:«hunter2»@localhost/app',
  'mysql -u root -p«hunter2» shop',
  'sshpass -p «hunter2» ssh host',
  'docker login -u me -p «hunter2» example.com',
  'curl https://hooks.slack.com/services/«T0/B0/abc»',
  '{"password": "«hunter2»", "user": "me"}',
  '{\\"apiKey\\":\\"«abc123»\\"}',
  'password: «hunter2»',
  'got Bearer «abc.def-123456»',
  `key: «-----BEGIN RSA ${'PRIVATE'} KEY-----\nabc\n-----END RSA PRIVATE KEY-----» done`,
  `id «AKIA${'A1'.repeat(8)}»`,
])('%s', (marked) => {
  const expected = marked.replace(/«.*»/s, '[redacted]');
  expect(redact(marked.replace(/[«»]/g, ''))).toBe(expected);
  expect(redact(expected)).toBe(expected);
});

test.each([
  'git push --force origin main',
  '"$CLAUDE_PROJECT_DIR"/.claude/hooks/block-secrets.sh --strict',
  '/home/dev/task-runner-with-a-long-name/sk-learn-experiments-and-notes/token.py',
  'git checkout 4f2a9c1d8e7b6a5f4c3d2e1f0a9b8c7d6e5f4a3b',
  'curl -H "Authorization: Bearer $TOKEN" http://127.0.0.1:47801/hook/500',
  'GITHUB_TOKEN=$(gh auth token) make',
  'TOKEN_FILE=/run/token MAX_TOKENS=100 make',
  'docker login --password-stdin -u me',
  'mkdir -p build && docker run -p 8080:80 -u 1000:1000 app',
  'git clone ssh://git@example.com:22/repo.git',
  "SyntaxError: Unexpected token 'x'",
  'Blocked a secret: environment files are protected',
  "syntax error near unexpected token `fi'",
  'if [[ $token == "x" ]]; then cat .env; fi',
  'Basic authentication is required',
])('leaves %s', (text) => {
  expect(redact(text)).toBe(text);
});

// Quadratic time would take many minutes on each of these, far past the test's limit.
test('runs that nearly match take no longer than other text', () => {
  const pieces = [
    'a',
    'A_',
    'sk-',
    '://a:',
    'password="',
    'token ',
    '--a',
    'curl ',
    'mysql ',
    'eyJ',
    '\\',
    '-----BEGIN ',
  ];
  for (const piece of pieces) expect(redact(piece.repeat(400_000 / piece.length))).not.toBe('');
});

test('text with nothing secret about it comes back as it is', () => {
  const word = fc.stringMatching(/^[a-j0-9./_-]{1,30}$/);
  const text = fc.array(word).map((words) => words.join(' '));
  fc.assert(
    fc.property(text, (plain) => redact(plain) === plain),
    { seed: 1 },
  );
});
